package io.sluice.notifier.people;

import io.sluice.contracts.ClusterFact;
import io.sluice.kit.cluster.Clusters;
import io.sluice.sending.Undelivered;
import io.sluice.site.MailAddress;
import io.sluice.site.Site;
import jakarta.inject.Singleton;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds a Slurm user's mail address: in the directory, else in the account sheet, else by the site's pattern. */
@Singleton
public class AddressBook {
    /** The source is directory, sheet or pattern. */
    public record Entry(String address, String source) {}

    private final Directory directory;
    private final Clusters clusters;
    private final @Nullable String pattern;

    AddressBook(Site site, Directory directory, Clusters clusters) {
        this.directory = directory;
        this.clusters = clusters;
        this.pattern = site.notifier().addressPattern();
    }

    /** Throws while the directory does not answer, since the next source might give another address. */
    public Optional<Entry> find(String user, String cluster) throws Undelivered {
        return directory
                .address(user)
                .map(address -> new Entry(address, "directory"))
                .or(() -> fromSheet(user, cluster).map(address -> new Entry(address, "sheet")))
                .or(() -> Optional.ofNullable(pattern)
                        .map(text -> text.replace("{user}", user))
                        .filter(MailAddress::isValid)
                        .map(address -> new Entry(address, "pattern")));
    }

    /** An alert of no cluster takes the sheet of any. */
    private Optional<String> fromSheet(String user, String cluster) {
        return clusters.all(ClusterFact.Addresses.class).stream()
                .filter(sheet -> cluster.isEmpty() || sheet.cluster().equals(cluster))
                .flatMap(sheet -> Stream.ofNullable(sheet.byUser().get(user.toLowerCase(Locale.ROOT))))
                .findFirst();
    }
}
