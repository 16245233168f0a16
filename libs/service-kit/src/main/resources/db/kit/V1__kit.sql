-- In the schema of every service.

create table outbox (
    id bigint generated always as identity primary key,
    topic text not null,
    kafka_partition integer not null,
    payload bytea not null
);
-- A row lives for milliseconds: compressing it would be wasted.
alter table outbox alter column payload set storage external;

-- The settings that this service's totals were made with.
create table projection (fingerprint text not null);
insert into projection values ('');

-- The last numbered record of sluice.runs that the totals include.
create table projected (
    kafka_partition integer primary key,
    number bigint not null
);

-- What a total is a total of. Rows are never deleted, so their ids can be remembered.
create table ledger_line (
    id integer generated always as identity primary key,
    cluster text collate "C" not null,
    account text collate "C" not null,
    user_name text collate "C" not null,
    partition text collate "C" not null,
    qos text collate "C" not null,
    gpu_type text collate "C" not null,
    unique (cluster, account, user_name, partition, qos, gpu_type)
);
