package io.sluice.notifier.wording;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.contracts.Alert;
import io.sluice.formats.grammar.HostList;
import io.sluice.notifier.grouping.Lane;
import io.sluice.notifier.grouping.Notice;
import io.sluice.notifier.lifecycle.Occurrence;
import io.sluice.notifier.wording.Message.Item;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Puts alerts into words: what happened, what it costs, what to do, and where to look. */
public final class Wording {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm z", Locale.ENGLISH);
    private static final Pattern UNSAFE_IN_LINK = Pattern.compile("[^\\w/?&=%.,:+~-]");
    private static final Duration LATE = Duration.ofMinutes(5);
    private static final int LISTED = 5;

    private final URI site;
    private final ZoneId zone;

    public Wording(URI site, ZoneId zone) {
        this.site = site;
        this.zone = zone;
    }

    /** The notices share a kind, a cluster and a lane. Without names, nothing of whose they are is told. */
    public Message of(List<Notice> notices, boolean names, Instant now) {
        List<Item> items = notices.stream().map(notice -> item(notice, names)).toList();
        Notice first = notices.get(0);
        List<String> lines = new ArrayList<>(items.size() == 1 ? ofOne(first, items.get(0)) : ofMany(notices, items));
        Instant earliest =
                Instant.ofEpochSecond(items.stream().mapToLong(Item::at).min().orElseThrow());
        if (earliest.plus(LATE).isBefore(now)) {
            lines.add((items.size() == 1 ? "When: " : "The first: ") + time(earliest));
        }
        long over = notices.stream().filter(Wording::isOverUntold).count();
        String title =
                items.size() == 1 ? items.get(0).title() : heading(first.alert()) + ": " + items.size() + " alerts";
        String label = over == 0 || over == items.size() ? label(first) : "";
        return new Message(label + title + in(first.alert().cluster()), lines, commonLink(items), items);
    }

    public String time(Instant moment) {
        return TIME.format(moment.atZone(zone));
    }

    String link(String page) {
        return site
                + (page.startsWith("/") ? "" : "/")
                + UNSAFE_IN_LINK
                        .matcher(page)
                        .replaceAll(sign -> HexFormat.of()
                                .withPrefix("%")
                                .withUpperCase()
                                .formatHex(sign.group().getBytes(UTF_8)));
    }

    static String heading(Alert alert) {
        return alert.words().heading().isEmpty() ? alert.kind() : alert.words().heading();
    }

    static String in(String cluster) {
        return cluster.isEmpty() ? "" : " (" + cluster + ")";
    }

    /** As a host list. */
    static String places(Stream<String> places) {
        return HostList.of(places.filter(place -> !place.isEmpty()).toList());
    }

    private Item item(Notice notice, boolean names) {
        Occurrence occurrence = notice.occurrence();
        Alert alert = occurrence.alert();
        Alert end = occurrence.resolution();
        Alert told = notice.lane() == Lane.RESOLVED && end != null ? end : alert;
        String ending = end != null && (names || end.shared()) ? end.words().text() : "";
        boolean takesTitle = !told.words().title().isEmpty() && (names || told.shared());
        Alert.Whose whose = names ? alert.whose() : Alert.Whose.NOBODY;
        return new Item(
                notice.number(),
                alert.kind(),
                alert.cluster(),
                occurrence.severityLabel(),
                occurrence.stateLabel(),
                told.at(),
                alert.words().place(),
                (takesTitle ? told : alert).words().title(),
                notice.lane() == Lane.RESOLVED
                        ? ending
                        : sentences(alert.words().text(), ending),
                notice.lane() == Lane.RESOLVED ? "" : alert.words().cost(),
                end == null ? alert.words().advice() : "",
                whose.user(),
                whose.account(),
                whose.job(),
                names ? told.whose().detail() : "",
                // A query can name the user or the job.
                link(names || alert.whose().equals(Alert.Whose.NOBODY) ? alert.page() : withoutQuery(alert.page())));
    }

    private static List<String> ofOne(Notice notice, Item item) {
        return List.of(
                item.text(),
                whose(item),
                labelled("Cost: ", item.cost()),
                labelled("What to do: ", item.advice()),
                notice.lane() == Lane.REMINDER ? "To end these reminders: sluice alerts ack " + item.number() : "");
    }

    private static List<String> ofMany(List<Notice> notices, List<Item> items) {
        List<String> lines = new ArrayList<>();
        lines.add(labelled("Where: ", places(items.stream().map(Item::place))));
        boolean costsAlike = items.stream().map(Item::cost).distinct().count() == 1;
        for (int i = 0; i < Math.min(LISTED, items.size()); i++) {
            Item item = items.get(i);
            lines.add("• "
                    + sentences(
                            isOverUntold(notices.get(i)) ? "Resolved already" : "",
                            besidesHeading(notices.get(i), item),
                            item.text(),
                            whose(item),
                            costsAlike ? "" : labelled("Cost: ", item.cost())));
        }
        if (items.size() > LISTED) {
            lines.add("And " + (items.size() - LISTED) + " more.");
            lines.add(labelled("Users: ", String.join(", ", distinct(items, Item::user))));
            lines.add(labelled("Jobs: ", String.join(", ", distinct(items, Item::job))));
        }
        long over = notices.stream().filter(Wording::isOverUntold).count();
        if (over > 0 && over < items.size()) {
            lines.add("Over already: " + over + " of them.");
        }
        if (costsAlike) {
            lines.add(labelled("Cost of each: ", items.get(0).cost()));
        }
        List<String> advice = distinct(items, Item::advice);
        if (!advice.isEmpty()) {
            lines.add((advice.size() == 1 ? "What to do: " : "What to do, for the first: ") + advice.get(0));
        }
        return lines;
    }

    /** A title that only repeats the heading leaves its place, unless the text names that. */
    private static String besidesHeading(Notice notice, Item item) {
        return !item.title().startsWith(heading(notice.alert()))
                ? item.title()
                : item.text().contains(item.place()) ? "" : item.place();
    }

    private String commonLink(List<Item> items) {
        List<String> links = distinct(items, Item::link);
        List<String> pages = distinct(items, item -> withoutQuery(item.link()));
        return links.size() == 1 ? links.get(0) : pages.size() == 1 ? pages.get(0) : link("/");
    }

    private static String label(Notice notice) {
        return switch (notice.lane()) {
            case USUAL -> isOverUntold(notice) ? "Resolved already: " : "";
            case URGENT -> "Urgent: ";
            case RESOLVED -> "Resolved: ";
            case REMINDER -> "Still urgent: ";
        };
    }

    private static boolean isOverUntold(Notice notice) {
        return notice.lane() == Lane.USUAL && notice.occurrence().resolution() != null;
    }

    private static String whose(Item item) {
        String who = Stream.of(
                        labelled("user ", item.user()),
                        labelled("account ", item.account()),
                        labelled("job ", item.job()))
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining(", "));
        return sentences(labelled("Of ", who), item.detail());
    }

    private static String sentences(String... parts) {
        return Stream.of(parts)
                .filter(part -> !part.isEmpty())
                .reduce((before, next) -> before + (before.endsWith(".") ? " " : ". ") + next)
                .orElse("");
    }

    private static List<String> distinct(List<Item> items, Function<Item, String> part) {
        return items.stream()
                .map(part)
                .filter(text -> !text.isEmpty())
                .distinct()
                .toList();
    }

    private static String labelled(String label, String text) {
        return text.isEmpty() ? "" : label + text;
    }

    private static String withoutQuery(String page) {
        return page.split("\\?", 2)[0];
    }
}
