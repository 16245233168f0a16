package io.sluice.notifier.channels;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.sluice.notifier.wording.Message;
import io.sluice.sending.Undelivered;
import io.sluice.sending.Undelivered.Fault;
import io.sluice.site.Notifications.MailServer;
import io.sluice.site.Notifications.Tls;
import jakarta.mail.internet.MimeMessage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.subethamail.smtp.MessageHandler;
import org.subethamail.smtp.RejectException;
import org.subethamail.smtp.server.SMTPServer;

class MailTest {
    private static final Message MESSAGE =
            new Message("Jöb\r\nBcc: eve@example.edu", List.of("It failed."), "https://hpc/", List.of());

    private final List<byte[]> taken = new CopyOnWriteArrayList<>();
    private SMTPServer server;

    /** It has no TLS, does not know the user gone, and puts off the user full. */
    @BeforeEach
    void start() {
        server = SMTPServer.port(0)
                .bindAddress(InetAddress.getLoopbackAddress())
                .messageHandlerFactory(context -> new MessageHandler() {
                    @Override
                    public void from(String sender) {}

                    @Override
                    public void recipient(String address) throws RejectException {
                        if (address.matches("(gone|full)@.*")) {
                            throw new RejectException(address.startsWith("gone") ? 550 : 452, "not now");
                        }
                    }

                    @Override
                    public String data(InputStream mail) throws IOException {
                        taken.add(mail.readAllBytes());
                        return null;
                    }

                    @Override
                    public void done() {}
                })
                .build();
        server.start();
    }

    @AfterEach
    void stop() {
        server.stop();
    }

    @Test
    void aTitleAddsNoHeaderAndOneRefusedAddressKeepsItFromNoOther() throws Exception {
        mail(Tls.NONE, "ana@example.edu", "gone@example.edu").send(MESSAGE);

        MimeMessage mail = new MimeMessage(null, new ByteArrayInputStream(taken.get(0)));
        assertThat(mail.getSubject()).isEqualTo("[Sluice] Jöb Bcc: eve@example.edu");
        assertThat(mail.getHeader("Bcc")).isNull();
        assertThat((String) mail.getContent()).contains("It failed.", "https://hpc/");
    }

    @Test
    void tellsAnAddressThatIsGoneFromOneThatIsFullAndSendsNothingWithoutTheTlsAskedFor() {
        assertThat(Stream.of(
                        mail(Tls.NONE, "gone@example.edu"),
                        mail(Tls.NONE, "full@example.edu"),
                        mail(Tls.STARTTLS, "ana@example.edu")))
                .map(mail -> catchThrowableOfType(Undelivered.class, () -> mail.send(MESSAGE))
                        .fault())
                .containsExactly(Fault.RECIPIENT, Fault.MESSAGE, Fault.TARGET);
        assertThat(taken).isEmpty();
    }

    private Mail mail(Tls tls, String... recipients) {
        return new Mail(
                new MailServer("127.0.0.1", server.getPortAllocated(), tls, "sluice@example.edu", null, null),
                List.of(recipients));
    }
}
