-- Days are counted from 1970-01-01, and a month is written as 2026-12. Text that there is none of is empty.

create table card (
    from_day integer primary key,
    yaml text not null
);

-- A Terms.Fixed for each run of closed months.
create table fixed (
    until integer primary key,
    body jsonb not null
);

create table account_term (
    account text collate "C" not null,
    field text not null,
    from_day integer not null,
    value text not null,
    primary key (account, field, from_day)
);

-- At most one row.
create table issuer (body jsonb not null);

create table payer (
    id text collate "C" primary key,
    body jsonb not null
);

-- An owner's bytes on a day, under the account that it had when the day was first read.
create table stored (
    bytes bigint not null,
    period integer not null,
    filesystem text collate "C" not null,
    kind text collate "C" not null,
    owner text collate "C" not null,
    cluster text collate "C" not null,
    account text collate "C" not null,
    user_name text collate "C" not null,
    primary key (filesystem, kind, period, owner)
);

-- The runs that hold nodes now.
create table running (
    submit bigint not null,
    job_id bigint not null,
    cluster text collate "C" not null,
    run bytea not null,
    primary key (submit, job_id, cluster)
);

-- Money that is given back: an amount, or what the runs of a job are charged.
create table credit (
    id bigint generated always as identity primary key,
    day integer not null,
    cluster text not null,
    account text not null,
    job text not null,
    amount numeric,
    reason text not null,
    author text not null
);

-- The run is null if it is no longer known. The first is the run as it was when it came here.
create table refunded (
    job_id bigint not null,
    submit bigint not null,
    credit bigint not null references credit on delete cascade,
    cluster text not null,
    run bytea,
    first bytea not null,
    primary key (job_id, submit, cluster)
);

-- One closing of a month. All but at most one are issued.
create table closing (
    id bigint generated always as identity primary key,
    month text collate "C" not null,
    state text not null,
    drafted_by text not null,
    reviewed_by text not null default '',
    issued_by text not null default '',
    issued_on date,
    gaps text[] not null,
    reason text not null default '',
    unpriced_runs bigint not null,
    fixed jsonb not null
);
create unique index on closing ((true)) where state <> 'ISSUED';

create table invoice (
    id bigint generated always as identity primary key,
    closing bigint not null references closing on delete cascade,
    number text unique,
    cancels text unique references invoice (number),
    due_on date,
    issuer jsonb not null,
    payer jsonb not null,
    cost_centre text not null,
    grant_reference text not null,
    currency text not null,
    net numeric not null,
    vat jsonb not null,
    gross numeric not null,
    unpriced_runs bigint not null
);
create index on invoice (closing);

create table line (
    invoice bigint not null references invoice on delete cascade,
    line integer not null,
    adjustment boolean not null,
    month text collate "C" not null,
    cluster text not null,
    account text not null,
    partition text not null,
    credit bigint not null,
    description text not null,
    runs bigint not null,
    units text not null,
    price numeric,
    amount numeric not null,
    vat_percent numeric not null,
    jobs text[] not null,
    -- The line's RunParts.
    parts bytea not null,
    primary key (invoice, line)
);

-- The last number that was given in each year.
create table series (
    year integer primary key,
    last integer not null
);

create function refuse_change() returns trigger language plpgsql as $$
begin
    raise exception 'an issued invoice never changes';
end $$;
create trigger issued before update or delete on closing for each row when (old.state = 'ISSUED') execute function refuse_change();
create trigger issued before update or delete on invoice for each row when (old.number is not null) execute function refuse_change();

create function refuse_line_change() returns trigger language plpgsql set search_path from current as $$
begin
    if exists (select from invoice where id = coalesce(old.invoice, new.invoice) and number is not null) then
        raise exception 'an issued invoice never changes';
    end if;
    return coalesce(new, old);
end $$;
create trigger issued before insert or update or delete on line for each row execute function refuse_line_change();

create table budget (
    id bigint generated always as identity primary key,
    account text not null,
    cluster text not null,
    from_day integer not null,
    to_day integer not null,
    amount numeric not null,
    in_money boolean not null,
    thresholds integer[] not null,
    enforced boolean not null,
    -- The highest threshold that has been told of, and is still reached.
    told integer not null default 0
);

-- The accounts that a budget wants held, and those that one did until lately.
create table hold (
    cluster text not null,
    account text not null,
    wanted boolean not null,
    since timestamptz not null default now(),
    primary key (cluster, account)
);
