package io.sluice.usage.storage;

import io.sluice.contracts.Labels;
import io.sluice.contracts.StorageReport;
import io.sluice.kit.api.Shown;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One owner's usage of a file system, as last listed. A limit that is not set is null.
 *
 * @param kind user, group, project or dataset
 * @param quotaBytes the soft limit or, if there is none, the hard one, which is {@code limitBytes}; likewise for files
 * @param percent of the quota of bytes or of files, whichever is fuller
 * @param bytesADay its growth over the last 30 days
 * @param fullOn when a quota is reached at that rate, or was found so; null if that is over ten years away
 */
public record StorageRow(
        String filesystem,
        @Nullable String fileset,
        String kind,
        String owner,
        @Nullable Long usedBytes,
        @Nullable Long quotaBytes,
        @Nullable Long limitBytes,
        @Nullable Long files,
        @Nullable Long quotaFiles,
        @Nullable Long limitFiles,
        @Nullable BigDecimal percent,
        @Nullable Long bytesADay,
        @Nullable LocalDate fullOn,
        Instant at) {
    private static final int MAX_DAYS = 3660;

    static StorageRow of(StorageTable.Current now, ZoneId zone) {
        StorageReport.Holding holding = now.holding();
        StorageReport.Amount bytes = holding.bytes();
        StorageReport.Amount files = holding.files();
        Instant at = Instant.ofEpochSecond(now.at());
        return new StorageRow(
                now.filesystem(),
                Shown.text(holding.fileset()),
                Labels.of(holding.kind()),
                holding.owner(),
                bytes.used(),
                bytes.quota(),
                bytes.hardLimit(),
                files.used(),
                files.quota(),
                files.hardLimit(),
                Stream.concat(percent(bytes), percent(files))
                        .max(Comparator.naturalOrder())
                        .orElse(null),
                now.bytesADay() == null ? null : Math.round(now.bytesADay()),
                Stream.concat(daysLeft(bytes, now.bytesADay()), daysLeft(files, now.filesADay()))
                        .filter(days -> days <= MAX_DAYS)
                        .min(Comparator.naturalOrder())
                        .map(days -> LocalDate.ofInstant(at.plusSeconds(Math.round(days * 86_400)), zone))
                        .orElse(null),
                at);
    }

    /** Cut to a tenth, so that only a full quota shows as 100. */
    private static Stream<BigDecimal> percent(StorageReport.Amount amount) {
        Long quota = amount.quota();
        return amount.used() == null || quota == null
                ? Stream.empty()
                : Stream.of(BigDecimal.valueOf(amount.used())
                        .movePointRight(2)
                        .divide(BigDecimal.valueOf(quota), 1, RoundingMode.DOWN));
    }

    private static Stream<Double> daysLeft(StorageReport.Amount amount, @Nullable Double aDay) {
        Long quota = amount.quota();
        if (amount.used() == null || quota == null) {
            return Stream.empty();
        }
        return amount.used() >= quota
                ? Stream.of(0.0)
                : aDay == null || aDay <= 0 ? Stream.empty() : Stream.of((quota - amount.used()) / aDay);
    }
}
