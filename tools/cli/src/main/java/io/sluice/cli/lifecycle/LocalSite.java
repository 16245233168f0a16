package io.sluice.cli.lifecycle;

import io.sluice.launcher.DataFolder;
import io.sluice.rules.Rulebook;
import io.sluice.site.Site;
import io.sluice.site.SiteFile;
import io.sluice.slurm.Slurm;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The site as this host has it: the site's file, and the cluster that Slurm's commands belong to if that names no source.
 *
 * @param found the name of that cluster, now or at an earlier start
 * @param failure why Slurm's commands are on the PATH but found none
 */
record LocalSite(
        Site site, @Nullable String found, @Nullable String failure) {
    static final String SITE_FILE = "site-file";

    /** The file that was given, or else the last used. */
    static @Nullable Path file(@Nullable Path given, DataFolder data) throws IOException {
        return given != null
                ? given.toAbsolutePath().normalize()
                : data.recall(SITE_FILE).map(Path::of).orElse(null);
    }

    /** A cluster that was found once stays followed, so that a controller that is down at the start is waited for. */
    static LocalSite of(@Nullable Path file, DataFolder data) throws IOException {
        Site site = file == null ? SiteFile.defaults() : SiteFile.read(file);
        Rulebook.read(site.policy()); // refuses a wrong rule
        if (!site.namesNoSource()) {
            return new LocalSite(site, null, null);
        }
        Optional<String> found = data.recall(DataFolder.FOUND_CLUSTER);
        try {
            found = found.isPresent() ? found : Slurm.onThisHost();
        } catch (IOException e) {
            return new LocalSite(site, null, "Slurm's commands are on the PATH, but " + e.getMessage());
        }
        Site following = found.map(site::following).orElse(site);
        return new LocalSite(following, following.namesNoSource() ? null : found.orElse(null), null);
    }
}
