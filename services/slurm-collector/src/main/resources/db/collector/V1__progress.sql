-- Every run that ended before this moment has been read from slurmdbd and published.
create table caught_up (
    cluster text primary key,
    until bigint not null
);

create table import_progress (
    import_id text not null,
    service text not null,
    kafka_partition integer not null,
    runs bigint not null,
    finished boolean not null,
    began timestamptz not null default now(),
    primary key (import_id, service, kafka_partition)
);
