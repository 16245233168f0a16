package io.sluice.telemetry.agents;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.sluice.contracts.Secrets;
import io.sluice.formats.grammar.HostList;
import io.sluice.kit.Kit;
import io.sluice.kit.api.Problem;
import io.sluice.kit.db.Database;
import jakarta.inject.Singleton;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What agents prove themselves with. A credential is no login: nothing but {@link IngestResource} knows it. */
@Singleton
public class Credentials {
    private static final Pattern FORM = Pattern.compile("Bearer sluice-agent-(\\p{XDigit}{8})-(\\p{XDigit}{32})");

    /** Another replica learns of a removal within this time. */
    private static final Duration REMEMBERED = Duration.ofSeconds(60);

    /**
     * One that has been issued.
     *
     * @param nodes the host list of those whose samples it may send
     * @param storage whether it may send listings and scans of any file system
     */
    public record Credential(String id, String cluster, String nodes, boolean storage, String issuer, Instant issued) {}

    /** A credential that a request has shown. */
    record Grant(String cluster, Set<String> nodes, boolean storage) {}

    private final Database database;
    private final Map<String, Grant> grants = new ConcurrentHashMap<>();
    private Map<String, Map.Entry<String, Credential>> known = Map.of();
    private Instant readAt = Instant.MIN;

    Credentials(Kit kit) {
        this.database = kit.service("telemetry").database();
    }

    /** Returns it whole, which nobody can later. */
    String issue(String cluster, String nodes, boolean storage, String issuer) {
        String id = Secrets.generate().substring(0, 8);
        String secret = Secrets.generate();
        database.run(sql -> sql.execute(
                "insert into telemetry.credential (id, hash, cluster, nodes, storage, issuer) values (?, ?, ?, ?, ?, ?)",
                id,
                hash(secret),
                cluster,
                nodes,
                storage,
                issuer));
        reread();
        return "sluice-agent-" + id + "-" + secret;
    }

    List<Credential> all() {
        return reread().values().stream().map(Map.Entry::getValue).toList();
    }

    boolean remove(String id) {
        boolean found = database.transaction(
                sql -> !sql.list("delete from telemetry.credential where id = ? returning id", row -> true, id)
                        .isEmpty());
        reread();
        return found;
    }

    /** Throws a {@link Problem} unless the header has one. */
    Grant check(@Nullable String authorization) {
        Matcher form = FORM.matcher(requireNonNullElse(authorization, ""));
        Map.Entry<String, Credential> found = form.matches() ? find(form.group(1)) : null;
        if (found == null
                || !MessageDigest.isEqual(
                        found.getKey().getBytes(UTF_8), hash(form.group(2)).getBytes(UTF_8))) {
            throw new Problem(401, "an agent's credential is needed; 'sluice agents add' gives one");
        }
        Credential credential = found.getValue();
        return grants.computeIfAbsent(
                credential.id(),
                id -> new Grant(
                        credential.cluster(), Set.copyOf(HostList.expand(credential.nodes())), credential.storage()));
    }

    /** An unknown id, which another replica may have issued, has the table read at most once a second. */
    private synchronized Map.@Nullable Entry<String, Credential> find(String id) {
        boolean isFresh = readAt.plus(known.containsKey(id) ? REMEMBERED : Duration.ofSeconds(1))
                .isAfter(Instant.now());
        return (isFresh ? known : reread()).get(id);
    }

    /** By id, with its hash. */
    private synchronized Map<String, Map.Entry<String, Credential>> reread() {
        Map<String, Map.Entry<String, Credential>> all = new LinkedHashMap<>();
        database.run(sql -> sql.stream(
                "select hash, id, cluster, nodes, storage, issuer, issued from telemetry.credential order by issued",
                row -> Map.entry(
                        row.getString(1),
                        new Credential(
                                row.getString(2),
                                row.getString(3),
                                row.getString(4),
                                row.getBoolean(5),
                                row.getString(6),
                                row.getTimestamp(7).toInstant().truncatedTo(ChronoUnit.SECONDS))),
                one -> all.put(one.getValue().id(), one)));
        grants.keySet().retainAll(all.keySet());
        known = all;
        readAt = Instant.now();
        return all;
    }

    private static String hash(String secret) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(secret.getBytes(UTF_8)));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
