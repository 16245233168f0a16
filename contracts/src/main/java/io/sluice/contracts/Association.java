package io.sluice.contracts;

import com.fasterxml.jackson.annotation.JsonFormat;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An account in the tree, or a user in an account.
 *
 * @param user empty for an account
 * @param partition empty unless the association is for one partition
 * @param parent the account above an account; empty for root and for users
 * @param shares null for Fairshare=parent
 * @param priority null where it is that of the account above
 * @param qos those that it may use, in order, with commas between; null if the source does not tell
 * @param defaultQos empty if it has none, or the source does not tell
 */
@JsonFormat(shape = JsonFormat.Shape.ARRAY)
public record Association(
        String account,
        String user,
        String partition,
        String parent,
        @Nullable Long shares,
        @Nullable Long priority,
        @Nullable String qos,
        String defaultQos) {
    public static final String ROOT = "root";

    /** How Slurm writes null shares. */
    public static final String PARENT = "parent";

    public static Association ofAccount(String account, String parent, @Nullable Long shares) {
        return new Association(account, "", "", parent, shares, null, null, "");
    }

    public static Association ofUser(String account, String user, @Nullable Long shares) {
        return new Association(account, user, "", "", shares, null, null, "");
    }

    /** The value of {@code qos} for these names. */
    public static String qosList(Stream<String> names) {
        return names.map(String::strip)
                .filter(name -> !name.isEmpty())
                .map(name -> name.toLowerCase(Locale.ROOT))
                .distinct()
                .sorted()
                .collect(Collectors.joining(","));
    }

    public boolean isUser() {
        return !user.isEmpty();
    }

    /** Whether its default QOS, if it has one, is in this list. */
    public boolean allowsItsDefault(String list) {
        return defaultQos.isEmpty() || List.of(list.split(",")).contains(defaultQos);
    }

    public String sharesText() {
        return shares == null ? PARENT : shares.toString();
    }

    public Association withParent(String other) {
        return new Association(account, user, partition, other, shares, priority, qos, defaultQos);
    }

    public Association withQos(@Nullable String other, String otherDefault) {
        return new Association(account, user, partition, parent, shares, priority, other, otherDefault);
    }

    public Association withShares(@Nullable Long other) {
        return new Association(account, user, partition, parent, other, priority, qos, defaultQos);
    }
}
