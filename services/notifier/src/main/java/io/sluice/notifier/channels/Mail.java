package io.sluice.notifier.channels;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.sluice.notifier.channels.Undelivered.Fault;
import io.sluice.notifier.wording.Message;
import io.sluice.site.Notifications.MailServer;
import io.sluice.site.Notifications.Tls;
import jakarta.mail.Address;
import jakarta.mail.MessagingException;
import jakarta.mail.SendFailedException;
import jakarta.mail.Session;
import jakarta.mail.Transport;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeMessage;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;
import org.eclipse.angus.mail.smtp.SMTPSenderFailedException;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Plain-text mail through the site's server. */
public final class Mail implements Channel {
    /** A mail program would decode what looks like an encoded word in a subject. */
    static final Layout LAYOUT =
            new Layout(20_000, text -> text.replace("=?", "= ?"), title -> title + "\n", link -> "\n" + link);

    private static final Logger LOG = Logger.getLogger(Mail.class);
    private static final String PATIENCE_MILLIS = "15000";

    private final MailServer server;
    private final List<String> recipients;

    public Mail(MailServer server, List<String> recipients) {
        this.server = server;
        this.recipients = recipients;
    }

    public static String subject(Message message) {
        return "[Sluice] " + LAYOUT.clip(message.title(), Layout.MAX_TITLE);
    }

    public static String body(Message message) {
        return LAYOUT.render(message) + "\n";
    }

    @Override
    public Duration send(Message message) throws Undelivered {
        String password = server.passwordFile() == null ? null : SecretFile.read(server.passwordFile());
        Session session = Session.getInstance(properties());
        try (Transport transport = session.getTransport("smtp")) {
            MimeMessage mail = new MimeMessage(session);
            mail.setFrom(new InternetAddress(server.from()));
            mail.setRecipients(MimeMessage.RecipientType.TO, String.join(",", recipients));
            mail.setSubject(subject(message), UTF_8.name());
            mail.setText(body(message), UTF_8.name());
            mail.setHeader("Auto-Submitted", "auto-generated");
            mail.saveChanges();
            transport.connect(server.host(), server.port(), server.user(), password);
            transport.sendMessage(mail, mail.getAllRecipients());
        } catch (SendFailedException e) {
            if (isEmpty(e.getValidSentAddresses())) {
                throw new Undelivered(fault(e), "the mail server refused: " + cause(e));
            }
            // Sending it again would repeat it for the others without end.
            LOG.warnf("The mail server refused some of %s: %s", recipients, cause(e));
        } catch (MessagingException e) {
            throw new Undelivered(Fault.TARGET, "the mail server " + server.host() + " fails: " + cause(e));
        }
        return Duration.ZERO;
    }

    private Properties properties() {
        Properties properties = new Properties();
        properties.setProperty("mail.from", server.from());
        Stream.of("connectiontimeout", "timeout", "writetimeout")
                .forEach(limit -> properties.setProperty("mail.smtp." + limit, PATIENCE_MILLIS));
        Map.of(
                        "auth",
                        server.user() != null,
                        "starttls.enable",
                        server.tls() == Tls.STARTTLS,
                        "starttls.required",
                        server.tls() == Tls.STARTTLS,
                        "ssl.enable",
                        server.tls() == Tls.IMPLICIT,
                        "ssl.checkserveridentity",
                        true,
                        "sendpartial",
                        true,
                        "quitwait",
                        false)
                .forEach((key, on) -> properties.setProperty("mail.smtp." + key, on.toString()));
        return properties;
    }

    private static Fault fault(SendFailedException e) {
        if (e.getNextException() instanceof SMTPSenderFailedException) {
            return Fault.TARGET;
        }
        return !isEmpty(e.getInvalidAddresses()) && isEmpty(e.getValidUnsentAddresses())
                ? Fault.RECIPIENT
                : Fault.MESSAGE;
    }

    private static boolean isEmpty(Address @Nullable [] addresses) {
        return addresses == null || addresses.length == 0;
    }

    private static String cause(MessagingException e) {
        Exception deepest = requireNonNullElse(e.getNextException(), e);
        return LAYOUT.clip(
                requireNonNullElse(deepest.getMessage(), deepest.toString())
                        .replaceAll("\\p{Cc}+", " ")
                        .strip(),
                300);
    }
}
