package io.sluice.reports.schedules;

import io.sluice.kit.api.Problem;
import io.sluice.reports.document.Document;
import io.sluice.reports.render.Format;
import io.sluice.sending.Smtp;
import io.sluice.sending.Undelivered;
import io.sluice.site.Notifications.MailServer;
import java.util.ArrayList;
import java.util.List;

/** Mails a document to each address alone, so that one which is put off can be tried again without the others. */
final class Post {
    private Post() {}

    static Schedule.Outcome send(MailServer server, Document document, Format format, List<String> recipients) {
        Smtp.Attachment file = new Smtp.Attachment(
                format.fileName(document), format.mediaType(), Problem.ifWrong(() -> format.render(document)));
        String name = (document.title() + ": " + document.subtitle()).replaceAll("\\p{Cc}|=(?=\\?)", " ");
        String text = name + "\n\nIt is attached as " + file.name()
                + ".\n\nAn administrator of the cluster has scheduled this mail, and can stop it.\n";
        List<String> reached = new ArrayList<>();
        List<String> refused = new ArrayList<>();
        List<String> failures = new ArrayList<>();
        for (String address : recipients) {
            try {
                new Smtp(server).send(List.of(address), name, text, file);
                reached.add(address);
            } catch (Undelivered e) {
                if (e.fault() == Undelivered.Fault.TARGET) {
                    failures.add(e.getMessage());
                    break;
                }
                failures.add(address + ": " + e.getMessage());
                if (e.fault() == Undelivered.Fault.RECIPIENT) {
                    refused.add(address);
                }
            }
        }
        return new Schedule.Outcome(reached, refused, String.join("; ", failures));
    }
}
