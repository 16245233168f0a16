import type { InputHTMLAttributes } from "preact";
import { useId } from "preact/hooks";

type Initial = string | number | null | undefined;

interface FieldProps {
  label: string;
  name: string;
  initial?: Initial;
}

type InputProps = Pick<InputHTMLAttributes, "required" | "placeholder" | "multiple" | "onChange"> & {
  type?: "text" | "search" | "date" | "file";
};

export function Field({ label, initial, ...input }: FieldProps & InputProps) {
  return (
    <label class="field">
      <span>{label}</span>
      <input type="text" autocomplete="off" defaultValue={String(initial ?? "")} {...(input as object)} />
    </label>
  );
}

export function Lines({
  label,
  name,
  initial,
  placeholder,
  rows,
}: FieldProps & { placeholder?: string; rows: number }) {
  const id = useId();
  return (
    <div class="field wide">
      <label for={id}>{label}</label>
      <textarea
        id={id}
        name={name}
        rows={rows}
        placeholder={placeholder}
        spellcheck={false}
        defaultValue={String(initial ?? "")}
      />
    </div>
  );
}

/** Each option is a value and its words. */
export type Options = readonly (readonly [string, string])[];

export const named = (names: readonly string[] | null | undefined, show = (name: string) => name): Options =>
  (names ?? []).map((name) => [name, show(name)]);

export function Choice(props: FieldProps & { options: Options; onChoose?: (value: string) => void }) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{props.label}</label>
      <select
        id={id}
        name={props.name}
        value={props.onChoose && String(props.initial ?? "")}
        onChange={(event) => props.onChoose?.(event.currentTarget.value)}
      >
        {props.options.map(([value, text]) => (
          <option key={value} value={value} selected={props.onChoose ? undefined : value === props.initial}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
}

export function Tick({ label, name, initial }: { label: string; name: string; initial?: boolean | null | undefined }) {
  return (
    <label class="tick">
      <input type="checkbox" name={name} value="true" defaultChecked={initial ?? false} />
      {label}
    </label>
  );
}
