-- What an agent proves itself with. Only the secret's SHA-256 is kept.
create table credential (
    id text primary key,
    hash text not null,
    cluster text not null,
    nodes text not null,
    storage boolean not null,
    issuer text not null,
    issued timestamptz not null default now()
);
