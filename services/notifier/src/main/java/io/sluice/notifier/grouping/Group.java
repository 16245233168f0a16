package io.sluice.notifier.grouping;

import io.sluice.contracts.Alert;
import io.sluice.site.Notifications.Audience;
import io.sluice.site.Notifications.Target;
import java.util.List;

/** The notices of one message, and what their burst is once it is sent. */
public record Group(Key key, List<Notice> notices, Burst burst) {
    /** What notices must share to be told together. The person is empty but for mail to people. */
    public record Key(String person, String kind, String cluster, Lane lane) {
        public static Key of(Target target, Notice notice) {
            Alert alert = notice.alert();
            return new Key(
                    target.isFor(Audience.PERSON) ? alert.whose().user() : "",
                    alert.kind(),
                    alert.cluster(),
                    notice.lane());
        }
    }
}
