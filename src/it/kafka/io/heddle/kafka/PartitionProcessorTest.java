package io.heddle.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.WakeupException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Each test reads the same partition as a consumer group of its own. A record's key follows from its offset. */
@Timeout(120)
class PartitionProcessorTest {
    private static final TopicPartition PARTITION = new TopicPartition("events", 0);
    private static final int RECORDS = 5_000;
    private static final int KEYS = 10;
    private static final int THREADS = 4;
    private static final int MAX_UNCOMMITTED = 200;
    private static final int MAX_POLL_RECORDS = 500;

    /** The records that would have this key have none. */
    private static final int NO_KEY = 9;

    private static Broker broker;
    private static Admin admin;

    /** The offsets that were processed, in that order, over all of a test's runs. */
    private final Queue<Long> processed = new ConcurrentLinkedQueue<>();

    private final Queue<Long> prematureCommits = new ConcurrentLinkedQueue<>();
    private String group;

    @BeforeAll
    @Timeout(120)
    static void startBroker(@TempDir Path directory) throws Exception {
        broker = new Broker(directory);
        Map<String, Object> settings = Map.of("bootstrap.servers", broker.address);
        admin = Admin.create(settings);
        admin.createTopics(List.of(new NewTopic(PARTITION.topic(), 1, (short) 1)))
                .all()
                .get();
        try (var producer = new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer())) {
            for (int offset = 0; offset < RECORDS; offset++) {
                byte[] key = offset % KEYS == NO_KEY ? null : ("account " + offset % KEYS).getBytes(UTF_8);
                producer.send(new ProducerRecord<>(PARTITION.topic(), key, new byte[100]));
            }
        }
    }

    @AfterAll
    static void stopBroker() {
        admin.close();
        broker.close();
    }

    @BeforeEach
    void chooseGroup(TestInfo test) {
        group = test.getTestMethod().orElseThrow().getName();
    }

    /** One life of a processor, on a thread of its own. It checks each commit against what has been processed. */
    private final class Run {
        final Semaphore finished = new Semaphore(0);
        final Semaphore polls = new Semaphore(0);
        final AtomicInteger fetched = new AtomicInteger();
        private final KafkaConsumer<byte[], byte[]> consumer;
        private final PartitionProcessor<byte[], byte[]> processor;
        private final FutureTask<Void> outcome;

        Run(PartitionProcessor.Handler<byte[], byte[]> before) {
            this(Duration.ofMinutes(1), before);
        }

        Run(Duration stopTime, PartitionProcessor.Handler<byte[], byte[]> before) {
            Map<String, Object> settings = Map.of(
                    "bootstrap.servers",
                    broker.address,
                    "group.id",
                    group,
                    "enable.auto.commit",
                    "false",
                    "max.poll.records",
                    MAX_POLL_RECORDS,
                    "auto.offset.reset",
                    "earliest");
            consumer = new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer()) {
                @Override
                public void commitSync(Map<TopicPartition, OffsetAndMetadata> offsets) {
                    Set<Long> done = Set.copyOf(processed);
                    long next = offsets.get(PARTITION).offset();
                    if (!LongStream.range(0, next).allMatch(done::contains)) {
                        prematureCommits.add(next);
                    }
                    super.commitSync(offsets);
                }

                @Override
                public ConsumerRecords<byte[], byte[]> poll(Duration timeout) {
                    ConsumerRecords<byte[], byte[]> records = super.poll(timeout);
                    fetched.addAndGet(records.count());
                    polls.release();
                    return records;
                }
            };
            processor = new PartitionProcessor<>(consumer, PARTITION, THREADS, MAX_UNCOMMITTED, record -> {
                before.process(record);
                processed.add(record.offset());
                finished.release();
            });
            outcome = new FutureTask<>(() -> {
                try (consumer) {
                    processor.run(stopTime);
                }
                return null;
            });
            new Thread(outcome).start();
        }

        void stop() throws Exception {
            processor.stop();
            outcome.get();
            assertThat(prematureCommits).isEmpty();
        }
    }

    private long committed() throws Exception {
        return admin.listConsumerGroupOffsets(group)
                .partitionsToOffsetAndMetadata()
                .get()
                .get(PARTITION)
                .offset();
    }

    private static long keyOf(ConsumerRecord<?, ?> record) {
        return record.offset() % KEYS;
    }

    private void assertEachKeyWasInOrder() {
        Map<Long, List<Long>> byKey = processed.stream()
                .filter(offset -> offset % KEYS != NO_KEY)
                .distinct()
                .collect(Collectors.groupingBy(offset -> offset % KEYS));
        byKey.values().forEach(offsets -> assertThat(offsets).isSorted());
    }

    private void restartAndFinish() throws Exception {
        int left = (int) (RECORDS - committed());
        var run = new Run(record -> {});
        run.finished.acquire(left);
        run.stop();
        assertThat(Set.copyOf(processed)).hasSize(RECORDS);
        assertThat(committed()).isEqualTo(RECORDS);
        assertEachKeyWasInOrder();
    }

    @Test
    void keysRunInParallelAndEachInOrder() throws Exception {
        var together = new CountDownLatch(THREADS);
        Set<Long> runningKeys = ConcurrentHashMap.newKeySet();
        Queue<Long> overlaps = new ConcurrentLinkedQueue<>();
        var run = new Run(record -> {
            if (!runningKeys.add(keyOf(record)) && keyOf(record) != NO_KEY) {
                overlaps.add(record.offset());
            }
            together.countDown();
            together.await();
            runningKeys.remove(keyOf(record));
        });

        run.finished.acquire(RECORDS);
        run.stop();

        assertThat(overlaps).isEmpty();
        assertThat(processed).hasSize(RECORDS).doesNotHaveDuplicates();
        assertThat(committed()).isEqualTo(RECORDS);
        assertEachKeyWasInOrder();
    }

    @Test
    void aSlowRecordHoldsBackTheCommitAndTheFetchingAndAStopLosesNothing() throws Exception {
        int slow = 1_000;
        var gate = new CountDownLatch(1);
        var run = new Run(record -> {
            if (record.offset() == slow) {
                gate.await();
            }
        });
        // All before it, and the window behind it apart from its own key.
        int unhindered = slow + MAX_UNCOMMITTED - MAX_UNCOMMITTED / KEYS;

        run.finished.acquire(unhindered);

        // The loop goes on polling, often enough to fetch the whole partition if that were not paused.
        run.polls.drainPermits();
        run.polls.acquire(2 * RECORDS / MAX_POLL_RECORDS);
        assertThat(run.fetched).hasValueLessThanOrEqualTo(slow + MAX_UNCOMMITTED + MAX_POLL_RECORDS);
        assertThat(committed()).isEqualTo(slow);
        assertThat(processed).hasSize(unhindered).allMatch(offset -> offset < slow + MAX_UNCOMMITTED);
        run.processor.stop();
        gate.countDown();
        run.stop();
        assertThat(committed()).isBetween(slow + 1L, slow + 2L * MAX_UNCOMMITTED);
        restartAndFinish();
    }

    @Test
    void recordsWithoutAKeyDoNotWaitForEachOther() throws Exception {
        var together = new CountDownLatch(2);
        var run = new Run(record -> {
            if (record.key() == null) {
                together.countDown();
                together.await();
            }
        });

        run.finished.acquire(RECORDS);
        run.stop();

        assertThat(committed()).isEqualTo(RECORDS);
    }

    @Test
    void aStopReportsAHandlerThatHangsAndLeavesTheWaitingRecords() throws Exception {
        assertThat(endWhileAHandlerHangs(run -> run.processor.stop())).hasNoCause();
    }

    @Test
    void aFailureOfTheConsumerAlsoWaitsForTheRunningRecords() throws Exception {
        assertThat(endWhileAHandlerHangs(run -> run.consumer.wakeup())).hasCauseInstanceOf(WakeupException.class);
    }

    /** Returns what the processor threw, having checked that nothing is lost. */
    private Throwable endWhileAHandlerHangs(Consumer<Run> end) throws Exception {
        int hung = 1_000;
        var worker = new CompletableFuture<Thread>();
        var gate = new CountDownLatch(1);
        var run = new Run(Duration.ofMillis(100), record -> {
            if (record.offset() == hung) {
                worker.complete(Thread.currentThread());
                gate.await();
            }
        });
        run.finished.acquire(hung + MAX_UNCOMMITTED - MAX_UNCOMMITTED / KEYS);

        end.accept(run);
        Throwable thrown = catchThrowable(run.outcome::get);
        gate.countDown();
        worker.get().join();

        assertThat(thrown).cause().hasMessage("A handler is still running");
        assertThat(committed()).isEqualTo(hung);
        assertThat(processed).noneMatch(offset -> offset > hung && offset % KEYS == hung % KEYS);
        restartAndFinish();
        return thrown.getCause();
    }

    @Test
    void aFailedRecordIsNeitherCommittedNorOvertaken() throws Exception {
        int bad = 2_345;
        var run = new Run(record -> {
            if (record.offset() == bad) {
                throw new IOException("expected");
            }
        });

        assertThatThrownBy(run.outcome::get).hasRootCauseMessage("expected");

        assertThat(committed()).isLessThanOrEqualTo(bad);
        assertThat(processed).noneMatch(offset -> offset >= bad && offset % KEYS == bad % KEYS);
        restartAndFinish();
    }
}
