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

/** Streams what billing charges storage by. A dataset with others below it is left out, as its bytes include theirs. */
@Path(StoredDay.PATH)
@RolesAllowed(Role.SERVICE)
public class StoredDaysResource {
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
                database.run(sql -> write(sql, filesystem, kind, days.startOf(from), stream));
            }
        };
    }

    private void write(Sql sql, String filesystem, String kind, long from, SequenceWriter stream) {
        sql.streamLarge(
                """
            select site_day, array_agg(owner), array_agg(bytes) from (
                select distinct on (site_day, id) width_bucket(listed.at, ?::bigint[]) + ? - 1 site_day, owner, listed.bytes
                from usage.holding own join usage.holding_day listed on holding = id
                where filesystem = ? and kind = ? and listed.at >= ? and listed.bytes is not null and (kind <> 'DATASET' or not exists (
                    select from usage.holding below where (below.filesystem, below.kind, below.fileset) = (own.filesystem, own.kind, own.owner)))
                order by site_day, id, listed.at desc) latest
            group by site_day order by site_day""",
                StoredDaysResource::read,
                day -> {
                    try {
                        stream.write(day);
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                },
                IntStream.rangeClosed(days.of(from), days.of(Instant.now().getEpochSecond()))
                        .mapToLong(days::startOf)
                        .toArray(),
                days.of(from),
                filesystem,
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
