// A lesson is a scene file whose first comment starts with "Lesson:". docs/teaching.md describes the form.

export interface Lesson {
  title: string;
  /** Paragraphs before the first step. */
  idea: string[];
  steps: string[];
  /** Paragraphs after it. */
  closing: string[];
}

const heading = /^\s*(?:<\?xml[^>]*>\s*)?<!--\s*Lesson:/i;
const bullet = /^(?:\d+[.)]|[-*])\s+/;

export function readLesson(text: string): Lesson | undefined {
  const start = heading.exec(text)?.[0].length;
  if (start === undefined) return undefined;
  const end = text.indexOf('-->', start);
  if (end < 0) return undefined;
  const [title, ...lines] = text
    .slice(start, end)
    .split(/\r\n?|\n/)
    .map((line) => line.trim());

  const lesson: Lesson = { title: title || 'Lesson', idea: [], steps: [], closing: [] };
  /** The list whose last entry a wrapped line continues. */
  let open: string[] | undefined;
  for (const line of lines) {
    if (!line) {
      open = undefined;
    } else if (bullet.test(line)) {
      open = lesson.steps;
      open.push(line.replace(bullet, ''));
    } else if (open) {
      open[open.length - 1] += ` ${line}`;
    } else {
      open = lesson.steps.length > 0 ? lesson.closing : lesson.idea;
      open.push(line);
    }
  }
  return lesson;
}
