package io.sluice.notifier.channels;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.notifier.wording.Message;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class LayoutTest {
    private static final String LINK = "https://hpc.example.edu/gpus";

    @Provide
    Arbitrary<String> text() {
        Arbitrary<String> pieces = Arbitraries.of(
                "@everyone",
                "@channel",
                "<!here>",
                "<@U1>",
                "<a|b>",
                "[a](https://b)",
                "www.a.b",
                "**",
                "`",
                "\\",
                "&",
                "_",
                "~",
                "||",
                "\n# ",
                "\r\nBcc: a@b",
                "- ",
                "1. ",
                "=?utf-8?q?a?=",
                "😀",
                "\uD83D",
                "\u202E",
                "\0",
                " ",
                "word");
        return pieces.list()
                .ofMaxSize(12)
                .flatMap(some -> Arbitraries.of(1, 1, 40, 400).map(String.join("", some)::repeat));
    }

    @Provide
    Arbitrary<Message> messages() {
        return text().flatMap(title -> text().list()
                .ofMaxSize(12)
                .map(lines -> new Message(
                        "T" + title,
                        Stream.concat(lines.stream(), Stream.of("What to do: this"))
                                .toList(),
                        LINK,
                        List.of())));
    }

    @Property(seed = "1", tries = 60)
    void anyMessageFitsWholeAndKeepsItsAdviceAndLink(@ForAll("messages") Message message) {
        Map.of(Discord.LAYOUT, 2000, Slack.LAYOUT, 4000, Mattermost.LAYOUT, 16_383)
                .forEach((layout, limit) -> {
                    String text = layout.render(message);
                    assertThat(text)
                            .hasSizeLessThanOrEqualTo(limit)
                            .contains("\nWhat to do: this\n", LINK)
                            .hasLineCount(message.lines().size() + 2);
                    assertThat(UTF_8.newEncoder().canEncode(text)).isTrue();
                });
    }

    @Property(seed = "2")
    void discordShowsTextAsItIs(@ForAll("text") String text) {
        String line = new Message(text, List.of(), LINK, List.of()).title();
        String escaped = Discord.LAYOUT.escape().apply(line);

        assertThat(escaped.replaceAll("\\\\(\\p{Punct})", "$1")).isEqualTo(line);
        assertThat(Discord.LAYOUT.clip(line, 101).replaceAll("\\\\\\p{Punct}", "x"))
                .doesNotContainPattern("[\\\\*_~`|<>\\[\\]#@]|://|^- |^1\\. ");
    }

    @Property(seed = "3")
    void slackAndMattermostFindNoMentionOrLink(@ForAll("text") String text) {
        for (Layout layout : List.of(Slack.LAYOUT, Mattermost.LAYOUT)) {
            assertThat(layout.clip(text, 500)).doesNotContainPattern("[<>]|@\\w|://|www\\.");
        }
    }

    @Property(seed = "4")
    void aSubjectIsOneShortLineWithNoEncodedWord(@ForAll("text") String text) {
        assertThat(Mail.subject(new Message(text, List.of(), LINK, List.of())))
                .hasSizeLessThan(300)
                .doesNotContainPattern("\\p{Cc}|=\\?");
    }
}
