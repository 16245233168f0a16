package io.sluice.fairshare.sync;

import static java.util.Objects.requireNonNull;

import io.sluice.contracts.Change;
import io.sluice.formats.Intake;
import io.sluice.formats.text.Header;
import io.sluice.site.MailAddress;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a sheet as people keep it. Any fault refuses the whole, as a part would be taken for all that there is. */
public final class RosterReader {
    private static final int MAX_TITLE_ROWS = 20;
    private static final Pattern NAME = Pattern.compile("[a-z0-9_][a-z0-9_.@-]{0,63}(?<!\\.)");
    private static final Pattern BETWEEN_NAMES = Pattern.compile("[\\s,;]+");

    private enum Column {
        GROUP("group", "account", "groupname", "accountname", "groups"),
        PARENT("parent", "parentgroup", "parentaccount", "parentname"),
        USER("user", "member", "username", "login"),
        MEMBERS("members", "users"),
        SHARES("shares", "share", "fairshare"),
        QOS("qos"),
        GROUP_SHARES("groupshares", "accountshares"),
        GROUP_QOS("groupqos", "accountqos"),
        USER_SHARES("usershares", "membershares"),
        USER_QOS("userqos", "memberqos"),
        DEFAULT("default", "isdefault"),
        EMAIL("email", "mail", "emailaddress", "mailaddress");

        @SuppressWarnings("ImmutableEnumChecker") // Set.of
        private final Set<String> headings;

        Column(String... headings) {
            this.headings = Set.of(headings);
        }

        static Optional<Column> headed(String heading) {
            return Stream.of(values())
                    .filter(column -> column.headings.contains(Header.key(heading)))
                    .findFirst();
        }
    }

    private final Cells.Row header;
    private final Map<Column, Integer> columns = new EnumMap<>(Column.class);
    private final Map<String, Roster.Group> groups = new LinkedHashMap<>();
    private final Map<String, String> defaults = new HashMap<>();
    private final Map<String, String> addresses = new HashMap<>();

    private RosterReader(Cells.Row header) {
        this.header = header;
        for (int i = 0; i < header.cells().size(); i++) {
            Column column = Column.headed(header.cell(i)).orElse(null);
            if (column != null && columns.put(column, i) != null) {
                throw new IllegalArgumentException(
                        "row " + header.number() + ": two columns mean the same as '" + header.cell(i) + "'");
            }
        }
    }

    /** Throws {@link IllegalArgumentException} with the cause. */
    public static Roster read(byte[] file) {
        List<List<Cells.Row>> tables = Cells.readings(file)
                .map(RosterReader::fromHeader)
                .filter(rows -> !rows.isEmpty())
                .toList();
        if (tables.size() != 1) {
            throw new IllegalArgumentException(
                    tables.isEmpty()
                            ? "the sheet is empty, or has no header with a column 'group' and one of user, members, shares, qos and parent"
                            : "several sheets of the workbook list groups; keep them in one");
        }
        List<Cells.Row> rows = tables.get(0);
        RosterReader reader = new RosterReader(rows.get(0));
        int end = reader.isTotal(rows.getLast()) ? rows.size() - 1 : rows.size();
        for (Cells.Row row : rows.subList(1, end)) {
            try {
                reader.add(row);
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException("row " + row.number() + ": " + e.getMessage(), e);
            }
        }
        if (reader.groups.isEmpty()) {
            throw new IllegalArgumentException("the sheet lists no group");
        }
        return new Roster(
                reader.groups,
                reader.columns.containsKey(Column.USER) || reader.columns.containsKey(Column.MEMBERS),
                reader.defaults,
                reader.addresses,
                !rows.getLast().mayBeCut());
    }

    /** None if no header comes soon. */
    private static List<Cells.Row> fromHeader(List<Cells.Row> rows) {
        return IntStream.range(0, Math.min(rows.size(), MAX_TITLE_ROWS))
                .filter(i -> isHeader(rows.get(i)))
                .mapToObj(i -> rows.subList(i, rows.size()))
                .findFirst()
                .orElse(List.of());
    }

    private static boolean isHeader(Cells.Row row) {
        Set<Column> known = row.cells().stream()
                .flatMap(cell -> Column.headed(cell).stream())
                .filter(column -> column != Column.EMAIL)
                .collect(Collectors.toSet());
        return known.contains(Column.GROUP) && known.size() > 1;
    }

    /** A row of sums, which has no names. */
    private boolean isTotal(Cells.Row row) {
        return cell(row, Column.GROUP).matches("(?i)(grand )?(totals?|sum):?")
                && Stream.of(Column.PARENT, Column.USER, Column.MEMBERS)
                        .allMatch(column -> cell(row, column).matches("\\d*"));
    }

    private void add(Cells.Row row) {
        int width = header.cells().size();
        if (row.mayBeCut() && row.cells().size() < width) {
            throw new IllegalArgumentException(
                    "the file ends within this row or its quotes, so it seems to be cut off");
        }
        if (IntStream.range(width, row.cells().size())
                .anyMatch(i -> !row.cell(i).isEmpty())) {
            throw new IllegalArgumentException("it has more cells than the header; put a list with commas in quotes");
        }
        if (columns.values().stream()
                        .allMatch(i ->
                                row.cell(i).isEmpty() || Header.key(row.cell(i)).equals(Header.key(header.cell(i))))
                && (cell(row, Column.GROUP).isEmpty() || isHeader(row))) {
            return;
        }
        if (cell(row, Column.GROUP).isEmpty()) {
            throw new IllegalArgumentException("it names no group");
        }
        String name = name(cell(row, Column.GROUP));
        boolean isOfUser = !cell(row, Column.USER).isEmpty();
        Roster.Terms plain = terms(row, Column.SHARES, Column.QOS);
        Roster.Terms ofGroup =
                both(terms(row, Column.GROUP_SHARES, Column.GROUP_QOS), isOfUser ? Roster.Terms.NONE : plain, name);
        Roster.Terms ofUser =
                both(terms(row, Column.USER_SHARES, Column.USER_QOS), isOfUser ? plain : Roster.Terms.NONE, name);
        Roster.Group known =
                groups.getOrDefault(name, new Roster.Group(null, Roster.Terms.NONE, new LinkedHashMap<>()));
        String parent = cell(row, Column.PARENT).isEmpty() ? null : name(cell(row, Column.PARENT));
        groups.put(
                name,
                new Roster.Group(
                        agreed(known.parent(), parent, "the parent of " + name),
                        both(known.terms(), ofGroup, name),
                        known.members()));
        names(cell(row, Column.MEMBERS))
                .forEach(user -> addMember(row, name, user, terms(row, Column.USER_SHARES, Column.USER_QOS)));
        if (isOfUser) {
            if (cell(row, Column.USER).matches(".*[^\\s,;] +[^\\s,;].*")) {
                throw new IllegalArgumentException("'" + cell(row, Column.USER) + "' is no login name");
            }
            names(cell(row, Column.USER)).forEach(user -> addMember(row, name, user, ofUser));
            addAddress(row);
        }
    }

    /** Only from the row of one user: beside a list of members it would be the group's contact. */
    private void addAddress(Cells.Row row) {
        List<String> users = names(cell(row, Column.USER)).toList();
        if (!columns.containsKey(Column.EMAIL) || users.size() != 1) {
            return;
        }
        String address = cell(row, Column.EMAIL).replaceFirst("^-$", "");
        if (!address.isEmpty() && !MailAddress.isValid(address)) {
            throw new IllegalArgumentException("'email' must be one address such as ana@example.edu, or blank");
        }
        addresses.merge(
                users.get(0),
                address,
                (one, other) -> one.isEmpty()
                        ? other
                        : other.isEmpty() || other.equalsIgnoreCase(one)
                                ? one
                                : requireNonNull(agreed(one, other, "the address of " + users.get(0))));
    }

    private void addMember(Cells.Row row, String group, String user, Roster.Terms terms) {
        requireNonNull(groups.get(group))
                .members()
                .merge(user, terms, (one, other) -> both(one, other, user + " in " + group));
        String mark = cell(row, Column.DEFAULT).toLowerCase(Locale.ROOT);
        if (mark.matches("yes|y|x|true|1")) {
            defaults.put(user, requireNonNull(agreed(defaults.get(user), group, "the default of " + user)));
        } else if (!mark.matches("|no|n|false|0|-")) {
            throw new IllegalArgumentException("'default' must be yes, no or blank");
        }
    }

    private Roster.Terms terms(Cells.Row row, Column shares, Column qos) {
        String number = cell(row, shares).toLowerCase(Locale.ROOT).replaceFirst("[.,]00?$", "");
        if (!number.isEmpty()) {
            Intake.value("shares", number, text -> String.valueOf(Change.shares(text)));
        }
        String allowed = names(cell(row, qos)).distinct().collect(Collectors.joining(","));
        return new Roster.Terms(number.isEmpty() ? null : number, allowed.isEmpty() ? null : allowed);
    }

    private String cell(Cells.Row row, Column column) {
        return row.cell(columns.getOrDefault(column, -1));
    }

    private static Roster.Terms both(Roster.Terms one, Roster.Terms other, String whose) {
        return new Roster.Terms(
                agreed(one.shares(), other.shares(), "the shares of " + whose),
                agreed(one.qos(), other.qos(), "the QOS of " + whose));
    }

    private static @Nullable String agreed(@Nullable String one, @Nullable String other, String what) {
        if (one != null && other != null && !one.equals(other)) {
            throw new IllegalArgumentException("the sheet gives both '" + one + "' and '" + other + "' for " + what);
        }
        return one == null ? other : one;
    }

    private static Stream<String> names(String cell) {
        return BETWEEN_NAMES.splitAsStream(cell).filter(name -> !name.isEmpty()).map(RosterReader::name);
    }

    /** In lower case, as Slurm keeps it. */
    private static String name(String text) {
        String name = text.toLowerCase(Locale.ROOT);
        return Intake.value("the name", text, _ -> {
            if (!NAME.matcher(name).matches()) {
                throw new IllegalArgumentException(
                        "only the letters a to z, digits and . _ @ - are allowed, up to 64, with no point at the end");
            }
            return name;
        });
    }
}
