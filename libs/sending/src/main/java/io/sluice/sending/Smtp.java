package io.sluice.sending;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.sluice.sending.Undelivered.Fault;
import io.sluice.site.Notifications.MailServer;
import io.sluice.site.Notifications.Tls;
import jakarta.activation.DataHandler;
import jakarta.mail.Address;
import jakarta.mail.MessagingException;
import jakarta.mail.SendFailedException;
import jakarta.mail.Session;
import jakarta.mail.Transport;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeBodyPart;
import jakarta.mail.internet.MimeMessage;
import jakarta.mail.internet.MimeMultipart;
import jakarta.mail.util.ByteArrayDataSource;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;
import org.eclipse.angus.mail.smtp.SMTPSenderFailedException;
import org.jspecify.annotations.Nullable;

/** Mail through the site's server. */
public final class Smtp {
    private static final System.Logger LOG = System.getLogger(Smtp.class.getName());
    private static final String PATIENCE_MILLIS = "15000";
    private static final int MAX_CAUSE = 300;

    @SuppressWarnings("ArrayRecordComponent") // never compared
    public record Attachment(String name, String mediaType, byte[] content) {}

    private final MailServer server;

    public Smtp(MailServer server) {
        this.server = server;
    }

    /** Returns once the server has the mail for any of the recipients. */
    public void send(List<String> recipients, String subject, String text, @Nullable Attachment attachment)
            throws Undelivered {
        String password = server.passwordFile() == null ? null : SecretFile.read(server.passwordFile());
        Session session = Session.getInstance(properties());
        try (Transport transport = session.getTransport("smtp")) {
            MimeMessage mail = new MimeMessage(session);
            mail.setFrom(new InternetAddress(server.from()));
            mail.setRecipients(MimeMessage.RecipientType.TO, String.join(",", recipients));
            mail.setSubject(subject, UTF_8.name());
            if (attachment == null) {
                mail.setText(text, UTF_8.name());
            } else {
                mail.setContent(parts(text, attachment));
            }
            mail.setHeader("Auto-Submitted", "auto-generated");
            mail.saveChanges();
            transport.connect(server.host(), server.port(), server.user(), password);
            transport.sendMessage(mail, mail.getAllRecipients());
        } catch (SendFailedException e) {
            if (isEmpty(e.getValidSentAddresses())) {
                throw new Undelivered(fault(e), "the mail server refused: " + cause(e));
            }
            // Sending it again would repeat it for the others without end.
            LOG.log(System.Logger.Level.WARNING, "The mail server refused some of " + recipients + ": " + cause(e));
        } catch (MessagingException e) {
            throw new Undelivered(Fault.TARGET, "the mail server " + server.host() + " fails: " + cause(e));
        }
    }

    private static MimeMultipart parts(String text, Attachment attachment) throws MessagingException {
        MimeBodyPart words = new MimeBodyPart();
        words.setText(text, UTF_8.name());
        MimeBodyPart file = new MimeBodyPart();
        file.setDataHandler(new DataHandler(new ByteArrayDataSource(attachment.content(), attachment.mediaType())));
        file.setFileName(attachment.name());
        return new MimeMultipart(words, file);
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
        String cause = requireNonNullElse(deepest.getMessage(), deepest.toString())
                .replaceAll("\\p{Cc}+", " ")
                .strip();
        return cause.substring(0, Math.min(cause.length(), MAX_CAUSE));
    }
}
