package io.heddle.kafka;

import io.heddle.HeddleExecutor;
import io.heddle.Lane;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

/**
 * Processes one partition in parallel, in order by key. It commits an offset only when every record before it has been
 * processed, so after a stop or a crash some records may come again, and none is lost.
 *
 * <p>The consumer needs a {@code group.id}, and {@code enable.auto.commit=false}. Only the thread that calls {@link #run}
 * touches it and the two queues.
 */
public final class PartitionProcessor<K, V> {
    private static final Duration POLL_TIME = Duration.ofMillis(20);

    /** What to do with a record. */
    public interface Handler<K, V> {
        void process(ConsumerRecord<K, V> record) throws Exception;
    }

    private record Submitted(long offset, CompletableFuture<Boolean> processed) {
        boolean hasSucceeded() {
            return processed.isDone() && !processed.isCancelled() && processed.join();
        }
    }

    private final Consumer<K, V> consumer;
    private final TopicPartition partition;
    private final int maxUncommitted;
    private final Handler<K, V> handler;
    private final HeddleExecutor pool;
    private final Deque<ConsumerRecord<K, V>> fetched = new ArrayDeque<>();
    private final Deque<Submitted> uncommitted = new ArrayDeque<>();
    private final AtomicReference<Throwable> failure = new AtomicReference<>();
    private volatile boolean stopping;

    public PartitionProcessor(
            Consumer<K, V> consumer, TopicPartition partition, int threads, int maxUncommitted, Handler<K, V> handler) {
        this.consumer = consumer;
        this.partition = partition;
        this.maxUncommitted = maxUncommitted;
        this.handler = handler;
        pool = HeddleExecutor.builder(partition.toString())
                .threads(threads)
                .queueCapacity(maxUncommitted)
                .build();
    }

    /**
     * Returns after {@link #stop}, and throws after the first failure of a record or of the consumer. Either way it first
     * waits for the running records, so that the next start does not overlap them, and throws if they outlast {@code
     * stopTime}. Call it once.
     */
    public void run(Duration stopTime) throws InterruptedException, ExecutionException {
        consumer.assign(List.of(partition));
        try {
            while (!stopping && failure.get() == null) {
                consumer.poll(POLL_TIME).forEach(fetched::add);
                commitFinished();
                while (!fetched.isEmpty() && uncommitted.size() < maxUncommitted) {
                    submit(fetched.remove());
                }
                if (fetched.isEmpty()) {
                    consumer.resume(List.of(partition));
                } else {
                    consumer.pause(List.of(partition));
                }
            }
        } catch (RuntimeException thrown) {
            failure.compareAndSet(null, thrown);
        } finally {
            pool.shutdownAndDrain();
        }
        boolean ended = pool.awaitTermination(stopTime.toMillis(), TimeUnit.MILLISECONDS);
        try {
            commitFinished();
        } catch (RuntimeException thrown) {
            failure.compareAndSet(null, thrown);
        }
        if (!ended) {
            throw new ExecutionException("A handler is still running", failure.get());
        }
        if (failure.get() != null) {
            throw new ExecutionException(failure.get());
        }
    }

    /** Any thread may call this. Running records finish, and waiting ones are left for the next start. */
    public void stop() {
        stopping = true;
    }

    private void submit(ConsumerRecord<K, V> record) {
        // An array has no equals of its own, and records without a key have no order.
        Object key = record.key() instanceof byte[] bytes ? ByteBuffer.wrap(bytes) : record.key();
        Lane lane = key == null ? pool.lane() : pool.lane().inOrder(key);
        uncommitted.add(new Submitted(record.offset(), lane.call(() -> process(record))));
    }

    /** After a failure nothing more is processed, since a later record of the same key must not overtake that one. */
    private boolean process(ConsumerRecord<K, V> record) {
        if (failure.get() != null) {
            return false;
        }
        try {
            handler.process(record);
            return true;
        } catch (Throwable thrown) {
            failure.compareAndSet(null, thrown);
            return false;
        }
    }

    private void commitFinished() {
        Submitted last = null;
        while (!uncommitted.isEmpty() && uncommitted.peek().hasSucceeded()) {
            last = uncommitted.remove();
        }
        if (last != null) {
            consumer.commitSync(Map.of(partition, new OffsetAndMetadata(last.offset() + 1)));
        }
    }
}
