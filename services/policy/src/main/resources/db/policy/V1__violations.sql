-- Times are seconds since 1970. What does not apply is empty, or zero.

-- The verdicts on runs that have ended. Of one run's with the same resource, only one counts its waste.
-- One with spare seconds stands only while the earlier runs of its job took no longer than that.
create table violation (
    at bigint not null,
    submit bigint not null,
    job_id bigint not null,
    cpu_seconds bigint not null,
    gpu_seconds bigint not null,
    memory_mib_seconds bigint not null,
    active_seconds bigint,
    limit_seconds bigint,
    spare_seconds bigint,
    earlier_seconds bigint not null default 0,
    units numeric,
    cluster text collate "C" not null,
    rule text collate "C" not null,
    resource text collate "C" not null,
    place text collate "C" not null,
    job text collate "C" not null,
    user_name text collate "C" not null,
    account text collate "C" not null,
    partition text collate "C" not null,
    qos text collate "C" not null,
    evidence text not null,
    advice text not null,
    primary key (job_id, submit, cluster, rule, user_name)
);
create index on violation (at);

-- Runs after which their job may have gone on in another. The seconds are null until the run's end is known.
create table interrupted (
    submit bigint not null,
    job_id bigint not null,
    active_seconds bigint,
    cluster text collate "C" not null,
    primary key (job_id, submit, cluster)
);

-- What each array's tasks add up to for a rule. Its violation has the array's id, and no submit time.
create table array_tasks (
    rule text collate "C" not null,
    job_id bigint not null,
    cluster text collate "C" not null,
    user_name text collate "C" not null,
    unended bigint not null,
    completed bigint not null,
    counted bigint not null,
    seconds bigint not null,
    most bigint not null,
    last_end bigint not null,
    primary key (job_id, cluster, user_name, rule)
);

-- How many ended runs, or things of the present, a rule has judged, or has been unable to for what it lacks.
create table tally (
    present boolean not null,
    rule text not null,
    cluster text not null,
    lacks text not null,
    count bigint not null,
    primary key (present, rule, cluster, lacks)
);

-- Violations that were found as they went on. An open one has its Episode as its body.
create table episode (like violation including defaults);
alter table episode
    add key text collate "C" not null,
    add urgent boolean not null,
    add resolved bigint,
    add body bytea;
create unique index on episode (key) where resolved is null;
create index on episode (at);
create index on episode (job_id);

-- The runs that wait or run, as a topic has them.
create table unended (
    submit bigint not null,
    job_id bigint not null,
    cluster text collate "C" not null,
    run bytea not null,
    primary key (submit, job_id, cluster)
);

-- The latest FileSystemState of each.
create table filesystem (
    name text primary key,
    version bigint not null,
    state bytea not null
);

-- The replica that judges the present.
create table judge (holder text not null, until bigint not null);
insert into judge values ('', 0);

create table exemption (
    id bigint generated always as identity primary key,
    since bigint not null,
    until bigint not null,
    rule text,
    cluster text,
    user_name text,
    account text,
    job text,
    place text,
    reason text not null,
    author text not null,
    withdrawn_by text
);
