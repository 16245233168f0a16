-- The class Decay says what a period is, and how usage within one is weighted.
create table ledger (
    period integer not null,
    line integer not null,
    usage numeric not null,
    primary key (period, line)
);
