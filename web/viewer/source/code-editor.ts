// CodeMirror, kept in step with a document in both directions.
import { autocompletion, closeBrackets } from '@codemirror/autocomplete';
import { defaultKeymap } from '@codemirror/commands';
import { xml } from '@codemirror/lang-xml';
import { foldGutter, HighlightStyle, indentOnInput, syntaxHighlighting } from '@codemirror/language';
import { type Diagnostic, lintGutter, setDiagnostics } from '@codemirror/lint';
import { Annotation, type Text } from '@codemirror/state';
import { EditorView, highlightActiveLine, keymap, lineNumbers } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { effect } from '@preact/signals';
import { t } from '../language.js';
import type { Editor } from '../model/editor.js';
import { difference } from '../model/history.js';
import { elements } from './completions.js';
import { retype, withNewlines } from './line-ends.js';

/** Typing with no pause as long as this is one step to undo. */
const gestureMilliseconds = 1000;
const fromDocument = Annotation.define<boolean>();

const colors = HighlightStyle.define([
  { tag: tags.tagName, color: 'var(--z)' },
  { tag: tags.attributeName, color: 'var(--accent-text)' },
  { tag: [tags.attributeValue, tags.string], color: 'var(--y)' },
  { tag: [tags.comment, tags.angleBracket, tags.processingInstruction], color: 'var(--faint)' },
]);

/** A message about the document starts with its line, and one about a file that it names has that file's after it. */
function diagnosticOf(text: Text, message: string, severity: Diagnostic['severity']): Diagnostic[] {
  const number = Number(/\bline (\d+)/.exec(message)?.[1] ?? (severity === 'error' ? 1 : 0));
  if (number === 0) return [];
  const line = text.line(Math.min(number, text.lines));
  return [{ from: line.from + Math.max(line.text.search(/\S/), 0), to: line.to, severity, message }];
}

export function showCode(parent: HTMLElement, editor: Editor, closing: AbortSignal): void {
  let gesture = {};
  let typedAt = 0;
  const typed = (text: string) => {
    if (performance.now() - typedAt > gestureMilliseconds) gesture = {};
    typedAt = performance.now();
    editor.replaceText(retype(editor.currentText(), text), gesture);
  };
  // Text and scene have one history, which is the document's.
  const undo = () => Boolean(editor.undo());
  const redo = () => Boolean(editor.redo());
  const view = new EditorView({
    parent,
    doc: withNewlines(editor.currentText()),
    extensions: [
      lineNumbers(),
      lintGutter(),
      foldGutter(),
      highlightActiveLine(),
      indentOnInput(),
      closeBrackets(),
      autocompletion(),
      xml({ elements }),
      syntaxHighlighting(colors),
      keymap.of([{ key: 'Mod-z', run: undo, shift: redo }, { key: 'Mod-y', run: redo }, ...defaultKeymap]),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ 'aria-label': t('Scene XML'), tabindex: '0' }),
      EditorView.updateListener.of(({ docChanged, transactions, state }) => {
        if (docChanged && !transactions.some((each) => each.annotation(fromDocument))) typed(state.doc.toString());
      }),
    ],
  });

  const follow = () => {
    if (closing.aborted) return;
    const { from, before, after } = difference(view.state.doc.toString(), withNewlines(editor.text.peek()));
    if (before || after) {
      view.dispatch({
        changes: { from, to: from + before.length, insert: after },
        selection: { anchor: from + after.length },
        annotations: fromDocument.of(true),
      });
      // Only the pane scrolls to the change: on a phone, the page would jump away from the field in use.
      const { top } = view.lineBlockAt(from);
      const { scrollTop, clientHeight } = view.scrollDOM;
      if (top < scrollTop || top > scrollTop + clientHeight - 40) view.scrollDOM.scrollTop = top - clientHeight / 3;
    }
    const problem = editor.problem.peek();
    const diagnostics = problem
      ? diagnosticOf(view.state.doc, problem, 'error')
      : editor.live
          .peek()
          .warnings.peek()
          .flatMap((warning) => diagnosticOf(view.state.doc, warning, 'warning'));
    view.dispatch(setDiagnostics(view.state, diagnostics));
  };
  // Deferred, since CodeMirror forbids a dispatch from within its own update.
  const stopFollowing = effect(() => {
    const shown = [editor.text.value, editor.problem.value, editor.live.value.warnings.value];
    Promise.resolve(shown).then(follow);
  });
  closing.addEventListener('abort', () => {
    stopFollowing();
    view.destroy();
  });
}
