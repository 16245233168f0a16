-- The period is a day in the site's time zone, counted from 1970-01-01.
create table ledger (
    period integer not null,
    line integer not null,
    runs bigint not null,
    -- Hourly rate x seconds x the common denominator of the tariff: always a whole number.
    scaled_unit_seconds numeric not null,
    estimated_runs bigint not null,
    unpriced_runs bigint not null,
    unpriced_seconds bigint not null,
    primary key (period, line)
);
