-- The runs that hold nodes now.
create table holder (
    submit bigint not null,
    job_id bigint not null,
    cluster text collate "C" not null,
    job text not null,
    account text collate "C" not null,
    user_name text collate "C" not null,
    nodes text not null,
    seen_at bigint not null,
    primary key (submit, job_id, cluster)
);

-- The nodes that have stranded GPUs now, and since which poll.
create table episode (
    cluster text not null,
    node text not null,
    since bigint not null,
    alerted boolean not null,
    primary key (cluster, node)
);
