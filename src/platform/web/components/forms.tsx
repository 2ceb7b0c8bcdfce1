import { type ComponentChildren, createContext } from 'preact';
import { useContext } from 'preact/hooks';
import { digestOf } from '../../../schema/json/digest.js';
import type { Refusal } from '../../server/call.js';
import { FORM_FIELD, SHOWN_FIELD, type FormValues } from '../screen.js';

/** A submitted form that the server rejected. */
export interface Rejection {
  form: string;
  values: FormValues;
  message: string;
  /** The field to highlight, if known. */
  field?: string;
}

export const Rejected = createContext<Rejection | undefined>(undefined);

const CurrentForm = createContext<{ form: string; rejection?: Rejection }>({ form: '' });

/**
 * An invalid value that belongs to no field is shown on the file upload, or the `other` YAML field.
 */
export function rejectionOf(
  values: FormValues,
  { status, message, field: atFault }: Refusal,
): Rejection {
  const names = [...values.data.keys()];
  const named = names.find((name) => name === atFault);
  const field =
    named ?? (status === 422 ? ['file', 'other'].find((name) => names.includes(name)) : undefined);
  return { form: values.form, values, message, field };
}

interface FormProps {
  name: string;
  /** The submit button's label. If unset, the children provide the buttons. */
  submit?: string;
  /** If false, the form is read-only. */
  allowed?: boolean;
  class?: string;
  tone?: 'primary' | 'danger' | 'minor';
  hasFile?: boolean;
  /** The stored value that the form shows, so that `unlessChanged` can detect a concurrent edit. */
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
        <CurrentForm.Provider value={{ form: name, rejection }}>{children}</CurrentForm.Provider>
        {allowed && submit !== undefined && <button class={tone}>{submit}</button>}
      </fieldset>
    </form>
  );
}

/** A button that submits a table row's id. */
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
  /** Makes it a drop-down of these [value, label] pairs. */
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
  const { form, rejection } = useContext(CurrentForm);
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
          {problem === undefined ? hint : withLabel(problem, name, label)}
        </p>
      )}
    </div>
  );
}

/**
 * Replaces the field's API name at the start of the message (after any error code) with its label,
 * or else puts the label in front.
 */
function withLabel(message: string, name: string, label: string): string {
  const start = new RegExp(`^(\\w+: )??(config\\.)?(agent\\.)?${name}(\\[\\d+\\])?(?=[ :])`);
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
  const { rejection } = useContext(CurrentForm);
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
