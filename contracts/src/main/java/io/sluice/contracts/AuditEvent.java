package io.sluice.contracts;

/**
 * Who changed what.
 *
 * @param id the same if the record comes again
 * @param at in seconds since 1970
 * @param service that made the change, which decides who may read of it
 * @param action such as payer-set
 * @param subject the name or id of what was changed
 * @param detail the values, with those that they replace
 */
public record AuditEvent(
        String id, long at, String service, String actor, String action, String subject, String detail) {}
