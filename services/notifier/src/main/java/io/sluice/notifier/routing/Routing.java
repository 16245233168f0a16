package io.sluice.notifier.routing;

import io.sluice.contracts.Alert;
import io.sluice.site.Notifications;
import io.sluice.site.Notifications.Audience;
import io.sluice.site.Notifications.Route;
import io.sluice.site.Notifications.Target;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/**
 * Decides who gets an alert. A shared one is for the cluster's targets. One with a user is also for that person, or else
 * for the admins, who get all that is for nobody else. Routes then narrow what each target takes.
 */
public final class Routing {
    private final Notifications settings;
    private final BiFunction<String, String, Set<String>> withAllAbove;
    private final boolean hasClusterTarget;

    /** The function gives, for a cluster and an account, that account and all above it. */
    public Routing(Notifications settings, BiFunction<String, String, Set<String>> withAllAbove) {
        this.settings = settings;
        this.withAllAbove = withAllAbove;
        this.hasClusterTarget = settings.targets().stream().anyMatch(target -> target.isFor(Audience.CLUSTER));
    }

    public List<Target> targets(Alert alert, boolean mailsPeople) {
        boolean toPerson = mailsPeople && isForPerson(alert);
        boolean toAdmins = isPersonal(alert) ? !toPerson : !alert.shared();
        Stream<Target> others = settings.targets().stream()
                .filter(target ->
                        (alert.shared() && hearsOfCluster(target)) || (toAdmins && target.isFor(Audience.ADMINS)))
                .filter(target -> isRouted(target, alert));
        return Stream.concat(others, toPerson ? Stream.of(settings.people()) : Stream.empty())
                .toList();
    }

    /** Whether its user is mailed, once mail to people is on. */
    public boolean isForPerson(Alert alert) {
        return isPersonal(alert) && settings.mail() != null && isRouted(settings.people(), alert);
    }

    /** The admins' digest has all that their routes match, whoever got the messages. */
    public boolean isInDigest(Target target, Alert alert) {
        return mayRead(target, alert) && isRouted(target, alert);
    }

    public static boolean mayRead(Target target, Alert alert) {
        return alert.shared() || target.isFor(Audience.ADMINS) || target.isFor(Audience.PERSON);
    }

    private boolean hearsOfCluster(Target target) {
        return target.isFor(Audience.CLUSTER) || !hasClusterTarget;
    }

    private boolean isRouted(Target target, Alert alert) {
        return target.routes().isEmpty() || target.routes().stream().anyMatch(route -> matches(route, alert));
    }

    private boolean matches(Route route, Alert alert) {
        String account = alert.whose().account();
        return alert.severity().compareTo(route.severity()) >= 0
                && (route.kinds().isEmpty() || route.kinds().contains(alert.kind()))
                && (route.clusters().isEmpty() || route.clusters().contains(alert.cluster()))
                && (route.accounts().isEmpty()
                        || !Collections.disjoint(route.accounts(), withAllAbove.apply(alert.cluster(), account)));
    }

    private static boolean isPersonal(Alert alert) {
        return !alert.whose().user().isEmpty();
    }
}
