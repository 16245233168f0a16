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

-- The body is the plan as its topic had it. The series is its cluster, source and subtree: a later plan of one replaces the earlier.
create table plan (
    number bigint generated always as identity primary key,
    id text not null unique,
    cluster text not null,
    series text not null,
    state text not null,
    approver text not null default '',
    with_removals boolean not null default false,
    cause text not null default '',
    made integer not null default 0,
    confirmed bigint not null default 0,
    body bytea not null
);
create index on plan (series, number);
create index on plan (cluster) where state = 'APPROVED';

-- Whether billing wants an account's jobs held, as its latest plan, and whether that has been compared with Slurm.
create table wish (
    cluster text not null,
    account text not null,
    at bigint not null,
    body bytea not null,
    is_reviewed boolean not null default false,
    primary key (cluster, account)
);

-- The accounts whose GrpJobs=0 is Sluice's, with the value that it replaced: empty for no limit. Written before the command runs.
create table hold (
    cluster text not null,
    account text not null,
    replaced text not null,
    primary key (cluster, account)
);

-- The steps of plans, and the events of other services. Only the latter have an event id, and only the former a cluster and plan.
create table audit (
    number bigint generated always as identity primary key,
    at timestamptz not null default now(),
    event text unique,
    service text not null default 'collector',
    actor text not null,
    action text not null,
    subject text not null,
    cluster text not null default '',
    plan text not null default '',
    detail text not null
);
create index on audit (plan, number);
create index on audit (subject, number);
