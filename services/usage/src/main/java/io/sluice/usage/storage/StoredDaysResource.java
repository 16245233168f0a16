package io.sluice.usage.storage;

import com.fasterxml.jackson.databind.SequenceWriter;
import io.sluice.contracts.Codec;
import io.sluice.contracts.Days;
import io.sluice.contracts.Role;
import io.sluice.contracts.StoredDay;
import io.sluice.kit.Kit;
import io.sluice.kit.db.Database;
import io.sluice.kit.db.Sql;
import io.sluice.site.Site;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.StreamingOutput;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.eclipse.microprofile.openapi.annotations.Operation;

/** Streams what billing charges storage by. An owner's listing stands in for the next days without one, and a dataset counts less those below it. */
@Path(StoredDay.PATH)
@RolesAllowed(Role.SERVICE)
public class StoredDaysResource {
    private static final int DAYS_CARRIED = 7;

    private final Database database;
    private final Days days;

    StoredDaysResource(Kit kit, Site site) {
        this.database = kit.service("usage").database();
        this.days = new Days(site.timezone());
    }

    @GET
    @Produces(MediaType.APPLICATION_OCTET_STREAM)
    @Operation(hidden = true)
    public StreamingOutput storedDays(
            @QueryParam("filesystem") String filesystem,
            @QueryParam("kind") String kind,
            @QueryParam("from") int from) {
        return out -> {
            try (SequenceWriter stream = Codec.writeStream(out)) {
                database.run(sql -> write(sql, filesystem, kind, from, stream));
            }
        };
    }

    private void write(Sql sql, String filesystem, String kind, int from, SequenceWriter stream) {
        int first = from - DAYS_CARRIED;
        int today = days.of(Instant.now().getEpochSecond());
        sql.streamLarge(
                """
            with listed as (
                    select distinct on (id, site_day) id, width_bucket(days.at, ?::bigint[]) + ? - 1 site_day, owner, fileset, days.bytes,
                        bytes_below = 0 includes_below, own.at < whole.at is_gone
                    from usage.holding own join usage.holding_day days on holding = id left join usage.whole_listing whole using (filesystem, kind, fileset)
                    where filesystem = ? and kind = ? and days.at >= ? and days.bytes is not null order by id, site_day, days.at desc),
                carried as (
                    select day, owner, fileset, bytes, includes_below
                    from (select *, lead(site_day) over (partition by id order by site_day) next_day from listed) spans,
                        generate_series(site_day, least(site_day + ?, coalesce(next_day - 1, case when is_gone then site_day else ? end))) day),
                below as (select day, fileset as owner, sum(bytes) bytes from carried where ? = 'DATASET' group by day, fileset)
                select day, array_agg(owner), array_agg(greatest(0, carried.bytes - case when includes_below then coalesce(below.bytes, 0) else 0 end)::bigint)
                from carried left join below using (day, owner) where day >= ? group by day order by day""",
                StoredDaysResource::read,
                day -> {
                    try {
                        stream.write(day);
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                },
                IntStream.rangeClosed(first, today).mapToLong(days::startOf).toArray(),
                first,
                filesystem,
                kind,
                days.startOf(first),
                DAYS_CARRIED,
                today,
                kind,
                from);
    }

    /** An owner can have several filesets. */
    private static StoredDay read(ResultSet row) throws SQLException {
        String[] owners = (String[]) row.getArray(2).getArray();
        Long[] bytes = (Long[]) row.getArray(3).getArray();
        return new StoredDay(
                row.getInt(1),
                IntStream.range(0, owners.length)
                        .boxed()
                        .collect(Collectors.toMap(i -> owners[i], i -> bytes[i], Math::addExact)));
    }
}
