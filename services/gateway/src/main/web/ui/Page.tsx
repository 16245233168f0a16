import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { isAbsence } from "../api/client";
import type { Query } from "../api/query";
import { capital } from "./format";

interface PageProps {
  title: string;
  /** One sentence that answers what the page is opened for. */
  answer: ComponentChildren;
  actions?: ComponentChildren;
  filters?: ComponentChildren;
  children?: ComponentChildren;
}

export function Page({ title, answer, actions, filters, children }: PageProps) {
  useEffect(() => {
    document.title = `${title} · Sluice`;
  }, [title]);
  return (
    <>
      <header class="page-head">
        <div>
          <h1>{title}</h1>
          <p class="answer">{answer}</p>
        </div>
        {actions && <div class="actions">{actions}</div>}
      </header>
      {filters && <search class="filters">{filters}</search>}
      <div class="cards">{children}</div>
    </>
  );
}

/** Words about an answer, once it is there. A card tells why it is not. */
export function say<T>(query: Query<T>, sentence: (data: T) => ComponentChildren): ComponentChildren {
  return query.data ? (
    sentence(query.data)
  ) : query.isLoading ? (
    <span class="skeleton" aria-busy="true" />
  ) : isAbsence(query.error) ? (
    "Nothing is known of this yet."
  ) : (
    "This could not be loaded."
  );
}

export interface CardProps {
  title: string;
  /** In twelfths of the page's width. */
  span?: 4 | 5 | 6 | 7 | 8 | 12;
  hint?: ComponentChildren;
  actions?: ComponentChildren;
}

export function Card({ title, span = 12, hint, actions, children }: CardProps & { children: ComponentChildren }) {
  return (
    <section class={`card span-${span}`} aria-label={title}>
      <header>
        <div>
          <h2>{title}</h2>
          {hint && <p class="hint">{hint}</p>}
        </div>
        {actions && <div class="actions">{actions}</div>}
      </header>
      {children}
    </section>
  );
}

/** Shows an answer with its notes, or that it is loading, has failed, or could not be renewed. */
export function Loaded<T extends object>({
  query,
  children,
}: {
  query: Query<T>;
  children: (data: T) => ComponentChildren;
}) {
  const { data, error, isLoading } = query;
  const notes = data && "notes" in data && Array.isArray(data.notes) ? data.notes : [];
  return (
    <div class="loaded" aria-busy={isLoading}>
      {error && isAbsence(error) && <Empty>{capital(error.message)}.</Empty>}
      {error && !isAbsence(error) && (
        <Notice tone="bad">
          {capital(error.message)}.{data && " These are the last figures."}
        </Notice>
      )}
      {notes.map((note) => (
        <Notice key={note}>{capital(note)}</Notice>
      ))}
      {data ? children(data) : isLoading && <div class="skeleton block" />}
    </div>
  );
}

export function Notice({ tone, children }: { tone?: "warn" | "bad"; children: ComponentChildren }) {
  return (
    <p class={`notice ${tone ?? ""}`} role={tone === "bad" ? "alert" : undefined}>
      {children}
    </p>
  );
}

export function Empty({ children }: { children: ComponentChildren }) {
  return <p class="empty">{children}</p>;
}

export function Stale({ rows }: { rows: { stale?: boolean | null; cluster?: string | null }[] | undefined }) {
  const clusters = [...new Set(rows?.filter((row) => row.stale).map((row) => row.cluster))];
  return clusters.length === 0 ? null : (
    <Notice tone="warn">Stale: no recent poll of {clusters.join(" and ")}. This is its last known state.</Notice>
  );
}
