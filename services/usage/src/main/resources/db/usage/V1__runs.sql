-- Times are seconds since 1970. Text that Slurm did not give is empty.
create table run (
    submit bigint not null,
    job_id bigint not null,
    eligible bigint,
    start bigint,
    finish bigint,
    active_seconds bigint not null,
    time_limit_seconds bigint,
    seen_at bigint not null,
    priority bigint,
    expected_start bigint,
    accrues_from bigint,
    nice bigint,
    cpu_millis bigint,
    peak_memory_kib bigint,
    steps_memory_kib bigint,
    tasks bigint not null,
    -- The record of sluice.runs that last changed it.
    number bigint not null,
    kafka_partition integer not null,
    submit_doubt_seconds integer not null,
    estimated boolean not null,
    cluster text collate "C" not null,
    label text collate "C" not null,
    name text not null,
    user_name text collate "C" not null,
    account text collate "C" not null,
    partition text collate "C" not null,
    qos text collate "C" not null,
    state text collate "C" not null,
    nodes text not null,
    requested text not null,
    recorded text not null,
    seen_gpus text not null,
    reason text,
    source text not null,
    sampled bytea,
    -- What follows from the columns above, for sums over many runs. A measurement that is lacking is null.
    gpu_type text collate "C" not null,
    cpus integer not null,
    gpus integer not null,
    memory_mib bigint not null,
    busy_cpu_millis bigint,
    peak_kib bigint,
    sampled_seconds bigint,
    sampled_gpu_seconds bigint,
    busy_gpu_millis bigint,
    gpu_joules bigint,
    cpu_joules bigint,
    primary key (submit, job_id, cluster)
);
create index on run (job_id);
create index on run (account, submit);
create index on run (user_name, submit);
create index on run (cluster) where finish is null;
create index on run using brin (finish) with (autosummarize = on);
create index on run (label) where label <> '';

-- Whose and where a run was before it was removed or moved, so that an export can tell those who had it.
create table former_run (
    submit bigint not null,
    job_id bigint not null,
    number bigint not null,
    kafka_partition integer not null,
    cluster text collate "C" not null,
    user_name text collate "C" not null,
    account text collate "C" not null,
    partition text collate "C" not null,
    qos text collate "C" not null,
    primary key (submit, job_id, cluster, kafka_partition, number)
);

-- The number of the last record written to each partition of sluice.runs.
create table published (
    kafka_partition integer primary key,
    number bigint not null
);

-- The period is a day in the site's time zone, counted from 1970-01-01.
create table ledger (
    period integer not null,
    line integer not null,
    runs bigint not null,
    cpu_seconds bigint not null,
    gpu_seconds bigint not null,
    billing_seconds numeric not null,
    estimated_runs bigint not null,
    primary key (period, line)
);
