-- Ended runs, many to a row, as the class RunLog describes. A row's runs lie between first and last, in seconds since 1970.
create table span (
    id bigint generated always as identity primary key,
    first bigint not null,
    last bigint not null,
    cluster text collate "C" not null,
    entries bytea not null
);
alter table span alter column entries set storage external;
create table completion (like span including all);
create index on span (last);

-- The runs that wait or hold nodes now, as a topic has them.
create table unended (
    submit bigint not null,
    job_id bigint not null,
    cluster text collate "C" not null,
    run bytea not null,
    primary key (submit, job_id, cluster)
);
