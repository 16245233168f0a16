package io.sluice.collector.jobcomp;

import io.quarkus.runtime.Startup;
import io.sluice.collector.publish.Publication;
import io.sluice.collector.publish.Publisher;
import io.sluice.contracts.Topic;
import io.sluice.formats.jobcomp.JobcompMessages;
import io.sluice.kit.Kit;
import io.sluice.kit.messaging.Inbox;
import io.smallrye.reactive.messaging.annotations.Blocking;
import jakarta.inject.Singleton;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.eclipse.microprofile.reactive.messaging.Incoming;

/** Tries once more to read a message of the plugin, now from one of Sluice's own topics, where a failure is a dead letter that can be replayed. */
@Startup
@Singleton
class UnreadMessages {
    private final Inbox inbox;
    private final Publisher publisher;

    UnreadMessages(Kit kit, Publisher publisher) {
        this.inbox = kit.service("collector").inbox();
        this.publisher = publisher;
    }

    @Incoming("collector-unread-jobcomp")
    @Blocking
    void accept(ConsumerRecord<String, byte[]> record) {
        inbox.handle(record, Topic.UNREAD_JOBCOMP, message -> {
            Publication publication = publisher.begin();
            publication.run(JobcompReader.toRun(JobcompMessages.parse(message.json()), message.cluster()));
            publication.finish();
        });
    }
}
