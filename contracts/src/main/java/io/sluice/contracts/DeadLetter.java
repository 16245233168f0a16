package io.sluice.contracts;

/**
 * A record that a service could not handle.
 *
 * @param value the record's bytes in Base64
 */
public record DeadLetter(
        String service, String topic, int partition, long offset, long at, String reason, String value) {
    public String id() {
        return service + "-" + topic + "-" + partition + "-" + offset;
    }
}
