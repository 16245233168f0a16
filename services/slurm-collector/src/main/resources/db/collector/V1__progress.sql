-- Every run that ended between since and until has been read from slurmdbd and published.
create table progress (
    cluster text primary key,
    since bigint not null,
    until bigint not null,
    reconciled_at bigint not null,
    -- What the last reconciliation left unrepaired; null before the first.
    unrepaired bigint
);

-- The next message to read from each partition of the topics of slurmctld's Kafka plugin.
create table jobcomp_offset (
    cluster text not null,
    topic text not null,
    kafka_partition integer not null,
    next bigint not null,
    primary key (cluster, topic, kafka_partition)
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
