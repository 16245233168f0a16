-- A day is one of the site's time zone, counted from 1970-01-01.

-- The runs that hold nodes or wait for GPUs now, as a topic has them.
create table unended (
    submit bigint not null,
    job_id bigint not null,
    cluster text collate "C" not null,
    run bytea not null,
    primary key (submit, job_id, cluster)
);

-- How many GPU runs started with these amounts on each of their nodes. Those not recorded had no GPU among their TRES.
create table shape (
    cpus bigint not null,
    memory_mib bigint not null,
    runs bigint not null,
    day integer not null,
    gpus integer not null,
    recorded boolean not null,
    cluster text collate "C" not null,
    partition text collate "C" not null,
    gpu_type text collate "C" not null,
    primary key (cluster, day, partition, gpu_type, gpus, cpus, memory_mib, recorded)
);

-- Stranded GPU-seconds by day, under the runs that caused them.
create table stranded (
    gpu_seconds bigint not null,
    period integer not null,
    cluster text collate "C" not null,
    account text collate "C" not null,
    user_name text collate "C" not null,
    partition text collate "C" not null,
    qos text collate "C" not null,
    gpu_type text collate "C" not null,
    node text collate "C" not null,
    cause text collate "C" not null,
    priced_as text collate "C" not null
);
create index on stranded (period);

-- The nodes and settings that those were worked out with, and the days from which runs have changed since.
create table swept (
    cluster text primary key,
    settings text not null
);
create table outdated (
    cluster text not null,
    day integer not null,
    version bigint not null,
    primary key (cluster, day)
);

-- The nodes that have, or just had, stranded GPUs. Times are those of polls.
create table episode (
    cluster text not null,
    node text not null,
    since bigint not null,
    last_poll bigint not null,
    last_stranded bigint not null,
    stranded_seconds bigint not null,
    told text not null,
    primary key (cluster, node)
);
