package io.sluice.gateway.health;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import io.sluice.kit.messaging.Broker;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ConsumerGroupDescription;
import org.apache.kafka.clients.admin.DescribeConsumerGroupsOptions;
import org.apache.kafka.clients.admin.ListConsumerGroupOffsetsOptions;
import org.apache.kafka.clients.admin.ListConsumerGroupOffsetsResult;
import org.apache.kafka.clients.admin.ListConsumerGroupOffsetsSpec;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.ListOffsetsResult;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.GroupIdNotFoundException;

/** Asks Kafka about all followers at once. Each method throws {@link KafkaException} if it does not answer in time. */
final class Groups {
    private static final int PATIENCE_MILLIS = 3000;

    private final Map<String, ? extends Future<ConsumerGroupDescription>> descriptions;
    private final ListConsumerGroupOffsetsResult committed;
    private final ListOffsetsResult firsts;
    private final ListOffsetsResult ends;

    Groups(Admin admin, List<Follower> followers) {
        descriptions = admin.describeConsumerGroups(
                        followers.stream().map(Follower::group).toList(),
                        new DescribeConsumerGroupsOptions().timeoutMs(PATIENCE_MILLIS))
                .describedGroups();
        committed = admin.listConsumerGroupOffsets(
                followers.stream().collect(toMap(Follower::group, follower -> new ListConsumerGroupOffsetsSpec())),
                new ListConsumerGroupOffsetsOptions().timeoutMs(PATIENCE_MILLIS));
        firsts = offsets(admin, followers, OffsetSpec.earliest());
        ends = offsets(admin, followers, OffsetSpec.latest());
    }

    int members(Follower follower) {
        try {
            return Broker.await(requireNonNull(descriptions.get(follower.group())))
                    .members()
                    .size();
        } catch (KafkaException e) {
            if (e.getCause() instanceof GroupIdNotFoundException) {
                return 0;
            }
            throw e;
        }
    }

    /** Of the records that Kafka still has. */
    long lagRecords(Follower follower) {
        Map<TopicPartition, OffsetAndMetadata> handled =
                Broker.await(committed.partitionsToOffsetAndMetadata(follower.group()));
        long lag = 0;
        for (TopicPartition partition : follower.partitions()) {
            OffsetAndMetadata position = handled.get(partition);
            long next = Math.max(offset(firsts, partition), position == null ? 0 : position.offset());
            lag += Math.max(0, offset(ends, partition) - next);
        }
        return lag;
    }

    private static ListOffsetsResult offsets(Admin admin, List<Follower> followers, OffsetSpec which) {
        return admin.listOffsets(
                followers.stream()
                        .flatMap(follower -> follower.partitions().stream())
                        .distinct()
                        .collect(toMap(partition -> partition, partition -> which)),
                new ListOffsetsOptions().timeoutMs(PATIENCE_MILLIS));
    }

    private static long offset(ListOffsetsResult offsets, TopicPartition partition) {
        return Broker.await(offsets.partitionResult(partition)).offset();
    }
}
