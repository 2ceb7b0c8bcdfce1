import { type ComponentChildren, createContext } from 'preact';
import { useContext } from 'preact/hooks';
import { digestOf } from '../../../schema/json/digest.js';
import type { Refusal } from '../../server/call.js';
import { FORM_FIELD, SHOWN_FIELD, type Values } from '../screen.js';

/** A form that was turned down. */
export interface Rejection {
  form: string;
  values: Values;
  message: string;
  /** The one that is at fault, if that can be told. */
  field?: string;
}

export const Rejected = createContext<Rejection | undefined>(undefined);

const Own = createContext<{ form: string; rejection?: Rejection }>({ form: '' });

/** A message starts with the field that it is about, after any code. */
function startWith(name: string): RegExp {
  return new RegExp(`^(\\w+: )??(config\\.)?(agent\\.)?${name}(\\[\\d+\\])?(?=[ :])`);
}

/** A fault in no named field is in the form's file, or in its `other` settings. */
export function rejectionOf(values: Values, { status, message }: Refusal): Rejection {
  const names = [...values.data.keys()];
  const named = names.find((name) => /^\w+$/.test(name) && startWith(name).test(message));
  const field =
    named ?? (status === 422 ? ['file', 'other'].find((name) => names.includes(name)) : undefined);
  return { form: values.form, values, message, field };
}

interface FormProps {
  name: string;
  /** The words on its button. With none, its children hold the buttons. */
  submit?: string;
  /** Without this, it only shows its values. */
  allowed?: boolean;
  class?: string;
  tone?: 'primary' | 'danger' | 'minor';
  hasFile?: boolean;
  /** What it was filled from, for `unlessChanged`. */
  shows?: unknown;
  children?: ComponentChildren;
}

export function Form({
  name,
  submit,
  allowed = true,
  tone = 'primary',
  hasFile,
  shows,
  children,
  ...rest
}: FormProps) {
  const last = useContext(Rejected);
  const rejection = last?.form === name ? last : undefined;
  return (
    <form method="post" enctype={hasFile ? 'multipart/form-data' : undefined} class={rest.class}>
      <fieldset disabled={!allowed}>
        <input type="hidden" name={FORM_FIELD} value={name} />
        {shows !== undefined && <input type="hidden" name={SHOWN_FIELD} value={digestOf(shows)} />}
        <Own.Provider value={{ form: name, rejection }}>{children}</Own.Provider>
        {allowed && submit !== undefined && <button class={tone}>{submit}</button>}
      </fieldset>
    </form>
  );
}

/** A button that does one thing to one row. */
export function RowButton({
  form,
  id,
  submit,
  tone = 'minor',
}: {
  form: string;
  id: number;
  submit: string;
  tone?: FormProps['tone'];
}) {
  return (
    <Form name={form} submit={submit} tone={tone} class="inline">
      <input type="hidden" name="id" value={id} />
    </Form>
  );
}

/** Asks for a second click before something that cannot be undone. */
export function Confirm({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    <details class="confirm">
      <summary>{label}</summary>
      <div>{children}</div>
    </details>
  );
}

interface FieldProps {
  name: string;
  label: string;
  hint?: string;
  value?: string | number | null;
  type?: 'text' | 'email' | 'password' | 'file';
  /** Makes it a text area of this height. */
  rows?: number;
  isCode?: boolean;
  /** By value, the words for each. */
  choices?: [string | number, string][];
  required?: boolean;
  autocomplete?: string;
}

export function Field({
  name,
  label,
  hint,
  value,
  type = 'text',
  rows,
  isCode,
  choices,
  ...rest
}: FieldProps) {
  const { form, rejection } = useContext(Own);
  const id = `${form}-${name}`;
  const kept =
    type === 'password' || type === 'file'
      ? undefined
      : (rejection?.values.raw(name) ?? String(value ?? ''));
  const problem = rejection?.field === name ? rejection.message : undefined;
  const shared = {
    id,
    name,
    class: isCode ? 'value' : undefined,
    autofocus: problem !== undefined,
    'aria-invalid': problem !== undefined,
    'aria-describedby': (problem ?? hint) ? `${id}-note` : undefined,
    ...rest,
  };
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {choices ? (
        <select {...shared}>
          {choices.map(([choice, words]) => (
            <option value={choice} selected={String(choice) === kept}>
              {words}
            </option>
          ))}
        </select>
      ) : rows ? (
        // A browser drops the first line feed of a text area.
        <textarea {...shared} rows={rows} spellcheck={!isCode}>{`\n${kept ?? ''}`}</textarea>
      ) : (
        <input {...shared} {...({ type } as object)} value={kept} />
      )}
      {(problem ?? hint) && (
        <p id={`${id}-note`} class={problem === undefined ? 'hint' : 'problem'}>
          {problem === undefined ? hint : inWords(problem, name, label)}
        </p>
      )}
    </div>
  );
}

/** With the field's label in place of its name in the API. */
function inWords(message: string, name: string, label: string): string {
  const start = startWith(name);
  return start.test(message) ? message.replace(start, () => label) : `${label}: ${message}`;
}

export function Checkbox({
  name,
  label,
  hint,
  checked,
}: {
  name: string;
  label: string;
  hint?: string;
  checked?: boolean;
}) {
  const { rejection } = useContext(Own);
  return (
    <label class="check">
      <input type="checkbox" name={name} checked={rejection?.values.isChecked(name) ?? checked} />
      <span>
        {label}
        {hint && <span class="hint">{hint}</span>}
      </span>
    </label>
  );
}
