import type { JSX } from 'preact';
import { useState } from 'preact/hooks';

interface PromptProps {
  label: string;
  value?: string;
  placeholder?: string;
  inputMode?: 'url';
  note: string;
  action: string;
  /** What it throws is shown beside the field. */
  onAnswer(answer: string): Promise<void>;
}

/** A dialog's form, which asks for one line of text. */
export function Prompt({ label, value, placeholder, inputMode, note, action, onAnswer }: PromptProps): JSX.Element {
  const [problem, setProblem] = useState('');
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    const answer = String(new FormData(event.currentTarget as HTMLFormElement).get('answer')).trim();
    onAnswer(answer).catch((error) => setProblem(error.message));
  };
  return (
    <form class="file-form" onSubmit={submit}>
      <label>
        {label}
        <input
          type="text"
          name="answer"
          inputMode={inputMode}
          defaultValue={value}
          placeholder={placeholder}
          required
          spellcheck={false}
          autocapitalize="off"
          autocomplete="off"
        />
      </label>
      <p class="note">{note}</p>
      {problem && (
        <p class="file-problem" role="alert">
          {problem}
        </p>
      )}
      <div class="file-actions">
        <button type="submit" class="primary">
          {action}
        </button>
      </div>
    </form>
  );
}
