create table violation (
    submit bigint not null,
    job_id bigint not null,
    at bigint not null,
    cluster text collate "C" not null,
    rule text collate "C" not null,
    job text not null,
    user_name text collate "C" not null,
    account text collate "C" not null,
    partition text collate "C" not null,
    qos text collate "C" not null,
    evidence text not null,
    advice text not null,
    primary key (submit, job_id, cluster, rule)
);

-- Runs after which their job may have gone on in another.
create table interrupted (
    submit bigint not null,
    job_id bigint not null,
    cluster text collate "C" not null,
    primary key (submit, job_id, cluster)
);
create index on interrupted (job_id);
