package io.sluice.agent;

import java.io.IOException;
import java.io.StringReader;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Properties;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The agent's file of properties. docs/telemetry.md lists its keys.
 *
 * @param certificate the only one to trust; null for those that Java does
 * @param login whether heavy processes are reported
 * @param disk a folder on the local disk
 * @param listings by file system, a line for the shell that lists its usage
 */
record Settings(
        URI url,
        String credential,
        @Nullable Path certificate,
        String node,
        Duration interval,
        boolean login,
        Path state,
        long spoolBytes,
        Path disk,
        String nvidiaSmi,
        String scontrol,
        SortedMap<String, String> listings,
        Duration listingPause,
        SortedMap<String, Scan> scans,
        Duration scanPause,
        long scanFilesPerSecond) {
    private static final String PURGE_DAYS = ".purge-days";

    /** A folder to scan. With no days, no file counts as old. */
    record Scan(Path folder, @Nullable Long purgeDays) {}

    /** Throws {@link IllegalArgumentException} with the cause. */
    static Settings read(Path file) throws IOException {
        Properties properties = new Properties();
        properties.load(new StringReader(Files.readString(file).replace("\uFEFF", "")));
        Keys keys = new Keys(new TreeMap<>());
        properties.forEach(
                (key, value) -> keys.left().put(key.toString(), value.toString().strip()));
        String node = keys.text(
                "node",
                Files.readString(Path.of("/proc/sys/kernel/hostname")).strip().split("\\.")[0]);
        SortedMap<String, String> listings = new TreeMap<>();
        SortedMap<String, Scan> scans = new TreeMap<>();
        for (String key : List.copyOf(keys.left().keySet())) {
            String name = key.substring(key.indexOf('.') + 1).replace("{node}", node);
            if (key.startsWith("storage.")) {
                listings.put(name, keys.text(key, null));
            } else if (key.startsWith("scan.") && !key.endsWith(PURGE_DAYS)) {
                scans.put(
                        name,
                        new Scan(
                                Path.of(keys.text(key, null)),
                                keys.left().containsKey(key + PURGE_DAYS)
                                        ? keys.number(key + PURGE_DAYS, 0, 36_500)
                                        : null));
            }
        }
        String certificate = keys.text("certificate", "");
        Settings settings = new Settings(
                address(keys.text("url", null)),
                keys.text("credential", null),
                certificate.isEmpty() ? null : Path.of(certificate),
                node,
                Duration.ofSeconds(keys.number("interval-seconds", 30, 600)),
                keys.isOn("login"),
                Path.of(keys.text("state", "/var/lib/sluice-agent")),
                keys.number("spool-mib", 64, 1024) << 20,
                Path.of(keys.text("disk", "/tmp")),
                keys.text("nvidia-smi", "nvidia-smi"),
                keys.text("scontrol", "scontrol"),
                listings,
                Duration.ofMinutes(keys.number("storage-minutes", 15, 10_080)),
                scans,
                Duration.ofHours(keys.number("scan-hours", 24, 8760)),
                keys.number("scan-files-per-second", 1000, 1_000_000));
        if (!keys.left().isEmpty()) {
            throw new IllegalArgumentException(
                    file + " has unknown keys: " + String.join(", ", keys.left().keySet()));
        }
        return settings;
    }

    private static URI address(String text) {
        if (!text.matches("https://[^/\\s]+/?|http://(127\\.0\\.0\\.1|localhost)(:\\d+)?/?")) {
            throw new IllegalArgumentException(
                    "'url' must be an address such as https://sluice.example.org:8443; http is only for this host, as it would show the credential");
        }
        return URI.create(text);
    }

    /** Each is taken out as it is read. */
    private record Keys(SortedMap<String, String> left) {
        String text(String key, @Nullable String usual) {
            String value = left.containsKey(key) ? left.remove(key) : usual;
            if (value == null) {
                throw new IllegalArgumentException("the settings need '" + key + "'; 'sluice agents add' prints them");
            }
            return value;
        }

        long number(String key, long usual, long most) {
            String text = text(key, Long.toString(usual));
            if (!text.matches("[1-9]\\d{0,8}") || Long.parseLong(text) > most) {
                throw new IllegalArgumentException("'" + key + "' must be a whole number from 1 to " + most);
            }
            return Long.parseLong(text);
        }

        boolean isOn(String key) {
            String text = text(key, "false");
            if (!text.matches("(?i)true|false")) {
                throw new IllegalArgumentException("'" + key + "' must be true or false");
            }
            return Boolean.parseBoolean(text);
        }
    }
}
