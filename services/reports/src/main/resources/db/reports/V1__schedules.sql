-- Times are seconds since 1970. Text that is not set is empty.
create table schedule (
    id bigint generated always as identity primary key,
    kind text not null,
    account text not null,
    user_name text not null,
    cluster text not null,
    format text not null,
    cadence text not null,
    recipients text[] not null,
    author text not null,
    -- The first day of the next period to send, when to try that, and who is done with it.
    next_period date not null,
    due bigint not null,
    served text[] not null default '{}',
    last_sent bigint,
    failure text not null default ''
);
