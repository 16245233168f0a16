-- A node that has sent samples, with the latest of them whole.
create table node (
    id integer generated always as identity primary key,
    at bigint not null,
    cluster text collate "C" not null,
    name text collate "C" not null,
    latest bytea,
    unique (cluster, name)
) with (fillfactor = 50);

-- Samples of one node within one hour, as Chunks packs them. Tiers: 0 as they came, 1 the whole hour, 2 thinned.
create table series (
    first bigint not null,
    node integer not null,
    tier smallint not null,
    samples bytea not null
) with (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 100000);
alter table series alter column samples set storage main;
create index on series (node, first);
create index on series (tier, first);

-- What a job used of one node (gpu -1) or of one GPU there, summed over the samples from since to last. Kept for good.
-- For the node, work is CPU-seconds; for a GPU, seconds times its utilisation.
create table job_use (
    job_id bigint not null,
    since bigint not null,
    last bigint not null,
    seconds bigint not null,
    measured_seconds bigint not null,
    idle_seconds bigint not null,
    work double precision not null,
    joules double precision,
    peak_mib bigint,
    total_mib bigint,
    node integer not null,
    gpu integer not null,
    primary key (job_id, node, since, gpu)
) with (fillfactor = 70);

-- The jobs whose runs lack some of those sums, and when to add them.
create table unsummed (
    job_id bigint primary key,
    due bigint not null
);

-- Each owner's usage of a file system as last listed, and as of each day (counted from 1970-01-01, in UTC).
create table holding (
    id integer generated always as identity primary key,
    at bigint not null,
    bytes bigint,
    soft_bytes bigint,
    hard_bytes bigint,
    files bigint,
    soft_files bigint,
    hard_files bigint,
    bytes_below bigint not null,
    filesystem text collate "C" not null,
    kind text collate "C" not null,
    fileset text collate "C" not null,
    owner text collate "C" not null,
    unique (filesystem, kind, fileset, owner)
);

-- When all owners of a kind were last listed. Those that were not among them have nothing there.
create table whole_listing (
    at bigint not null,
    filesystem text collate "C" not null,
    kind text collate "C" not null,
    fileset text collate "C" not null,
    primary key (filesystem, kind, fileset)
);

-- When any owner of a kind was last listed.
create table listing (
    at bigint not null,
    filesystem text collate "C" not null,
    kind text collate "C" not null,
    primary key (filesystem, kind)
);

create table holding_day (
    at bigint not null,
    bytes bigint,
    files bigint,
    holding integer not null,
    day integer not null,
    -- An old month keeps its last day alone, with the count, sum and greatest of all.
    days integer not null default 1,
    byte_days numeric,
    peak_bytes bigint,
    primary key (holding, day)
);
create index on holding_day (day);

-- The last scan of each file system, as a StorageReport.
create table scan (
    filesystem text collate "C" primary key,
    at bigint not null,
    report bytea not null
);
