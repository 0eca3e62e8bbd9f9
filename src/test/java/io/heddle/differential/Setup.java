package io.heddle.differential;

import static java.util.concurrent.TimeUnit.HOURS;

import io.heddle.HeddleExecutor;
import io.heddle.HeddleExecutors;
import io.heddle.HeddleScheduledExecutor;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;

/** Makes the two pools of a comparison. All but the cached ones are subclasses that tell their side of each hook. */
record Setup(Shape shape, int core, int maximum) {
    static Setup draw(Shape shape, Random random) {
        int maximum = 1 + random.nextInt(3);
        return new Setup(shape, random.nextInt(maximum + 1), maximum);
    }

    ThreadPoolExecutor jdkPool(Side side) {
        return switch (shape) {
            case CACHED -> (ThreadPoolExecutor) Executors.newCachedThreadPool(side.workers);
            case SCHEDULED -> jdkScheduler(side);
            default ->
                new ThreadPoolExecutor(core, maximum, 1, HOURS, shape.newQueue(false), side.workers) {
                    @Override
                    protected void beforeExecute(Thread thread, Runnable task) {
                        side.beforeExecute(task);
                    }

                    @Override
                    protected void afterExecute(Runnable task, Throwable failure) {
                        side.afterExecute(task, failure);
                    }

                    @Override
                    protected void terminated() {
                        side.terminated();
                    }
                };
        };
    }

    ThreadPoolExecutor heddlePool(Side side) {
        return switch (shape) {
            case CACHED -> (ThreadPoolExecutor) HeddleExecutors.newCachedThreadPool(side.workers);
            case SCHEDULED -> heddleScheduler(side);
            default -> new PlainHeddle(this, side);
        };
    }

    private ThreadPoolExecutor jdkScheduler(Side side) {
        return new ScheduledThreadPoolExecutor(core, side.workers) {
            @Override
            protected <V> RunnableScheduledFuture<V> decorateTask(Runnable task, RunnableScheduledFuture<V> timer) {
                return side.noteTimer(timer);
            }

            @Override
            protected <V> RunnableScheduledFuture<V> decorateTask(Callable<V> task, RunnableScheduledFuture<V> timer) {
                return side.noteTimer(timer);
            }

            @Override
            protected void beforeExecute(Thread thread, Runnable task) {
                side.beforeExecute(task);
            }

            @Override
            protected void afterExecute(Runnable task, Throwable failure) {
                side.afterExecute(task, failure);
            }

            @Override
            protected void terminated() {
                side.terminated();
            }
        };
    }

    private ThreadPoolExecutor heddleScheduler(Side side) {
        return new HeddleScheduledExecutor(core, side.workers) {
            @Override
            protected <V> RunnableScheduledFuture<V> decorateTask(Runnable task, RunnableScheduledFuture<V> timer) {
                return side.noteTimer(timer);
            }

            @Override
            protected <V> RunnableScheduledFuture<V> decorateTask(Callable<V> task, RunnableScheduledFuture<V> timer) {
                return side.noteTimer(timer);
            }

            @Override
            protected void beforeExecute(Thread thread, Runnable task) {
                side.beforeExecute(task);
            }

            @Override
            protected void afterExecute(Runnable task, Throwable failure) {
                side.afterExecute(task, failure);
            }

            @Override
            protected void terminated() {
                side.terminated();
            }
        };
    }

    /** Named, so that a test can make one that differs. */
    static class PlainHeddle extends HeddleExecutor {
        private final Side side;

        PlainHeddle(Setup setup, Side side) {
            super(setup.core(), setup.maximum(), 1, HOURS, setup.shape().newQueue(true), side.workers);
            this.side = side;
        }

        @Override
        protected void beforeExecute(Thread thread, Runnable task) {
            side.beforeExecute(task);
        }

        @Override
        protected void afterExecute(Runnable task, Throwable failure) {
            side.afterExecute(task, failure);
        }

        @Override
        protected void terminated() {
            side.terminated();
        }
    }
}
