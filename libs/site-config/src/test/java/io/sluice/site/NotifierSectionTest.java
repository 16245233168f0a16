package io.sluice.site;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.sluice.site.Notifications.Audience;
import io.sluice.site.Notifications.MailServer;
import io.sluice.site.Notifications.QuietHours;
import io.sluice.site.Notifications.Service;
import io.sluice.site.Notifications.Target;
import io.sluice.site.Notifications.Tls;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalTime;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NotifierSectionTest {
    @TempDir
    Path folder;

    @Test
    void oneWebhookIsAChannelThatNamesNobody() throws IOException {
        Notifications read = read("discord-webhook: 'https://discord.example/s3cret/'");

        assertThat(read.targets())
                .containsExactly(new Target(
                        "discord",
                        Service.DISCORD,
                        URI.create("https://discord.example/s3cret/"),
                        null,
                        List.of(),
                        Set.of(Audience.CLUSTER),
                        false,
                        List.of(),
                        null,
                        LocalTime.of(8, 0),
                        null));
        assertThat(read.keep()).hasDays(90);
        assertThat(read.toString()).doesNotContain("s3cret");
    }

    @Test
    void mailIsForTheAdminsAndAProgramHasNoQuietHoursOrDigest() throws IOException {
        Notifications read = read("""
                quiet-hours: 22:00-7:00, digest: '9:30', mail: {host: smtp.example.edu, from: a@example.edu},
                  targets: {a: {mail: [b@example.edu]}, b: {webhook: 'https://b.example', secret-file: s},
                    c: {slack: 'https://c.example', audience: [cluster, admins], quiet-hours: off, digest: off}}""");
        QuietHours night = new QuietHours(LocalTime.of(22, 0), LocalTime.of(7, 0));

        assertThat(read.targets())
                .extracting(Target::audience, Target::names, Target::quietHours, Target::digest)
                .containsExactly(
                        tuple(Set.of(Audience.ADMINS), true, night, LocalTime.of(9, 30)),
                        tuple(Set.of(Audience.CLUSTER), false, null, null),
                        tuple(Set.of(Audience.CLUSTER, Audience.ADMINS), true, null, null));
        assertThat(read.people().quietHours()).isEqualTo(night);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            host: smtp.example.edu            | STARTTLS | 587
            host: smtp.example.edu, port: 465 | IMPLICIT | 465
            host: 127.0.0.1.example.edu       | STARTTLS | 587
            host: localhost                   | NONE     | 25
            """)
    void mailHasTlsUnlessItsServerIsLocal(String keys, Tls tls, int port) throws IOException {
        assertThat(read("mail: {from: a@example.edu, " + keys + "}").mail())
                .extracting(MailServer::tls, MailServer::port)
                .containsExactly(tls, port);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            targets: {a: {slack: s3cret}}                                     | 'slack' must be an address
            targets: {a: {names: true}}                                       | exactly one of discord, slack
            targets: {people: {slack: 'http://a/s3cret'}}                     | is not people
            targets: {a: {webhook: 'http://a/s3cret'}}                        | needs 'secret-file'
            targets: {a: {mail: a@b}}                                         | needs 'mail'
            targets: {a: {mail: 'Ana <a@b>'}}                                 | must be a mail address
            targets: {a: {slack: 'http://a', audience: admins, names: no}}    | names people
            targets: {a: {slack: 'http://a', routes: [{severity: dire}]}}     | one of info, urgent, warning
            mail: {host: a, from: a@b, user: u}                               | both 'user' and 'password-file'
            mail: {host: a, from: a@b, user: u, password-file: p, tls: none}  | in the clear
            mail: {host: a, from: a@b}, people: {address: a@b}                | {user}@example.edu
            quiet-hours: 22:00-22:00                                          | two different times
            digest: 25:00                                                     | a time such as 08:00
            keep: 1d                                                          | at least 7d
            """, quoteCharacter = '"')
    void aFaultIsNamedWithoutItsValue(String keys, String cause) {
        assertThatThrownBy(() -> read(keys))
                .isInstanceOf(SiteException.class)
                .hasMessageContaining(cause)
                .hasMessageNotContaining("s3cret");
    }

    private Notifications read(String keys) throws IOException {
        return SiteFile.read(Files.writeString(folder.resolve("site.yaml"), "notifier: {" + keys + "}"))
                .notifier();
    }
}
