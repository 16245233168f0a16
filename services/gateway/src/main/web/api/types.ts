import type { components, paths } from "openapi";

/** The API gives null for whatever is not known, which its OpenAPI document does not say field by field. */
type Unknowable<T> = T extends readonly (infer Item)[]
  ? Unknowable<Item>[]
  : T extends object
    ? { [Key in keyof T]: Unknowable<T[Key]> | null }
    : T;

export type Schema<Name extends keyof components["schemas"]> = Unknowable<components["schemas"][Name]>;

/** The answer to every query. */
export interface Report<Row, Total = unknown> {
  rows: Row[];
  total: Total;
  next?: string | null;
  notes?: string[] | null;
}

export type Method = "get" | "post" | "delete";

/** A path below /api/v1, such as "plans/{id}", that takes the method. */
export type Resource<M extends Method> = {
  [Path in keyof paths]: paths[Path][M] extends { responses: unknown }
    ? Path extends `/api/v1/${infer Name}`
      ? Name
      : never
    : never;
}[keyof paths];

type Operation<M extends Method, R extends string> = paths[`/api/v1/${R}` & keyof paths][M];

type Given<O> = O extends { parameters: { query?: infer Query; path?: infer Path } }
  ?
      | ([NonNullable<Query>] extends [never] ? never : keyof NonNullable<Query>)
      | ([NonNullable<Path>] extends [never] ? never : keyof NonNullable<Path>)
  : never;

export type Value = string | number | boolean | null | undefined;

/** Those of the path and of the query. Empty ones are not sent. */
export type Parameters<M extends Method, R extends string> = { [Name in Given<Operation<M, R>>]?: Value };

type Json<O> = O extends { responses: infer Responses }
  ? Responses[keyof Responses & (200 | 201 | 202)] extends { content: { "application/json": infer Body } }
    ? Body
    : unknown
  : unknown;

type Whole<Body> = "rows" extends keyof Body
  ? Body extends { rows?: (infer Row)[]; total?: infer Total }
    ? Omit<Unknowable<Body>, "rows" | "total"> & Report<Unknowable<Row>, Unknowable<Total>>
    : never
  : Unknowable<Body>;

export type Answer<M extends Method, R extends string> = Whole<Json<Operation<M, R>>>;
