package io.sluice.gateway.health;

import io.sluice.contracts.Topic;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.kafka.common.TopicPartition;

/** A service's consumer group on one topic. */
record Follower(String service, Topic<?> topic) {
    /** They are listed, as Kafka knows nothing of a service that has never started. */
    static final List<Follower> ALL = List.of(
            new Follower("collector", Topic.AUDIT),
            new Follower("collector", Topic.IMPORT_PROGRESS),
            new Follower("collector", Topic.PLANS),
            new Follower("collector", Topic.UNREAD_JOBCOMP),
            new Follower("usage", Topic.OBSERVATIONS),
            new Follower("usage", Topic.RUNS),
            new Follower("usage", Topic.SAMPLES),
            new Follower("billing", Topic.RUNS),
            new Follower("fairshare", Topic.RUNS),
            new Follower("fragmentation", Topic.RUNS),
            new Follower("policy", Topic.RUNS),
            new Follower("policy", Topic.STORAGE),
            new Follower("notifier", Topic.ALERTS));

    String group() {
        return topic.name().replace(".", "-" + service + "-");
    }

    List<TopicPartition> partitions() {
        return IntStream.range(0, topic.partitions())
                .mapToObj(number -> new TopicPartition(topic.name(), number))
                .toList();
    }
}
