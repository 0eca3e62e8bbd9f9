package io.heddle.exhaustion;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.concurrent.ThreadPoolExecutor;

/** The paths through a pool. Each is prepared in comfort, and then acted out while memory or stack is short. */
enum Scenario {
    FIRST_EXECUTE(1) {
        @Override
        void act(Trial trial) {
            trial.execute(trial.next[0]);
        }
    },
    FIRST_SUBMIT(1) {
        @Override
        void act(Trial trial) {
            trial.submit(trial.next[0]);
        }
    },
    FIRST_SCHEDULE(1) {
        @Override
        void act(Trial trial) {
            trial.schedule(trial.next[0], 200_000);
        }
    },
    FIRST_SERIES(1) {
        @Override
        void act(Trial trial) {
            trial.repeat(trial.next[0], true);
        }
    },
    EXECUTE_WHEN_IDLE(1) {
        @Override
        void prepare(Trial trial) {
            trial.idle();
        }

        @Override
        void act(Trial trial) {
            trial.execute(trial.next[0]);
        }
    },
    SUBMIT_WHEN_BUSY(1) {
        @Override
        void prepare(Trial trial) {
            trial.occupy();
        }

        @Override
        void act(Trial trial) {
            trial.submit(trial.next[0]);
        }
    },
    /** The new timer is due before the one that a worker is sleeping for. */
    SCHEDULE_EARLIER(1) {
        @Override
        void prepare(Trial trial) {
            trial.scheduleFar(trial.add(new Job()));
        }

        @Override
        void act(Trial trial) {
            trial.schedule(trial.next[0], 200_000);
        }
    },
    WAIT_FOR_ROOM(1) {
        @Override
        void prepare(Trial trial) {
            trial.gate.watchSubmitter();
            trial.occupy();
            trial.queueBacklog();
        }

        @Override
        void act(Trial trial) {
            trial.gate.submitter = Thread.currentThread();
            try {
                trial.execute(trial.next[0]);
            } finally {
                trial.gate.submitter = null;
            }
        }
    },
    /** Enough tasks for the queue's storage to grow. */
    GROW_QUEUE(300) {
        @Override
        void prepare(Trial trial) {
            trial.occupy();
        }

        @Override
        void act(Trial trial) {
            for (int index = 0; index < trial.next.length; index++) {
                if (!trial.kind.isScheduler() || index % 3 == 0) {
                    trial.execute(trial.next[index]);
                } else if (index % 3 == 1) {
                    trial.schedule(trial.next[index], 100_000);
                } else {
                    trial.scheduleFar(trial.next[index]);
                }
            }
        }
    },
    CANCEL(0) {
        @Override
        void prepare(Trial trial) {
            trial.occupy();
            trial.submit(trial.add(new Job()));
            trial.target = trial.add(new Job());
            trial.target.mayBeCancelled = true;
            trial.submit(trial.target);
            trial.submit(trial.add(new Job()));
        }

        @Override
        void act(Trial trial) {
            trial.target.future.cancel(false);
        }
    },
    /** The cancelled timer is all that keeps the pool from terminating. */
    CANCEL_LAST_TIMER(0) {
        @Override
        void prepare(Trial trial) {
            trial.target = trial.add(new Job());
            trial.scheduleFar(trial.target);
            trial.pool.shutdown();
        }

        @Override
        void act(Trial trial) {
            trial.target.future.cancel(false);
        }
    },
    SHUTDOWN_WHEN_IDLE(0) {
        @Override
        void prepare(Trial trial) {
            trial.idle();
        }

        @Override
        void act(Trial trial) {
            trial.pool.shutdown();
        }
    },
    SHUTDOWN_WHEN_BUSY(0) {
        @Override
        void prepare(Trial trial) {
            load(trial);
        }

        @Override
        void act(Trial trial) {
            trial.pool.shutdown();
            trial.gate.open();
        }
    },
    SHUTDOWN_NOW(0) {
        @Override
        void prepare(Trial trial) {
            load(trial);
        }

        @Override
        void act(Trial trial) {
            trial.shutdownNow();
            trial.gate.open();
        }
    },
    /** From here on the caller only opens the gate, and it is the workers that run short. */
    TAKE(0) {
        @Override
        void prepare(Trial trial) {
            trial.occupy(trial.gate, null, true);
            trial.queueBacklog();
        }
    },
    FIRE_TIMERS(0) {
        @Override
        void prepare(Trial trial) {
            trial.occupy();
            int timers = trial.isLong ? 2_000 : 40;
            long span = MILLISECONDS.toNanos(trial.isLong ? 800 : 30);
            for (int timer = 0; timer < timers; timer++) {
                // In a few bunches, so that some are taken together and some after a sleep.
                trial.schedule(trial.add(new Job()), span * (timer % 8) / 7);
            }
        }
    },
    RESCHEDULE(0) {
        @Override
        void prepare(Trial trial) {
            trial.occupy();
            trial.repeat(trial.add(new Job()), true);
            trial.target = trial.add(new Job());
            trial.repeat(trial.target, false);
        }

        @Override
        boolean isPlayedOut(Trial trial) {
            return trial.target.runs.get() > 3;
        }
    },
    REPLACE_WORKER(0) {
        @Override
        void prepare(Trial trial) {
            trial.occupy(trial.gate, new OutOfMemoryError("thrown by a task"), false);
            trial.queueBacklog();
        }
    },
    FAIL_FUTURE(0) {
        @Override
        void prepare(Trial trial) {
            trial.occupy(trial.gate, new OutOfMemoryError("thrown by a task"), true);
            trial.queueBacklog();
        }
    },
    RETIRE_WORKER(0) {
        @Override
        void prepare(Trial trial) {
            trial.occupy();
            var pool = (ThreadPoolExecutor) trial.pool;
            pool.setKeepAliveTime(1, MILLISECONDS);
            pool.allowCoreThreadTimeOut(true);
        }

        @Override
        boolean isPlayedOut(Trial trial) {
            return ((ThreadPoolExecutor) trial.pool).getPoolSize() == 0;
        }
    },
    /** From here on the scenarios are for lanes. This one makes the first call of {@code lane()}. */
    FIRST_LANE(1) {
        @Override
        void prepare(Trial trial) {
            trial.occupy();
            trial.queueBacklog();
        }

        @Override
        void act(Trial trial) {
            trial.execute(trial.next[0], Address.KEY);
        }
    },
    /** The task also needs a new worker. */
    NEW_KEY(1) {
        @Override
        void prepare(Trial trial) {
            Address.KEY.laneOf(trial.pool);
        }

        @Override
        void act(Trial trial) {
            trial.submit(trial.next[0], Address.KEY);
        }
    },
    FOLLOW_KEY(1) {
        @Override
        void prepare(Trial trial) {
            trial.occupy(Address.KEY);
        }

        @Override
        void act(Trial trial) {
            trial.submit(trial.next[0], Address.KEY);
        }
    },
    /** The first task with a tenant and a priority makes the pool sort those that are queued. */
    START_SORTING(1) {
        @Override
        void prepare(Trial trial) {
            trial.occupy(Address.KEY);
            trial.queue(1, Address.KEY);
            trial.queue(2, Address.OTHER_KEY);
            trial.queueBacklog();
        }

        @Override
        void act(Trial trial) {
            trial.submit(trial.next[0], Address.URGENT_TENANT);
        }
    },
    /** The tasks are sorted already, and the tenant and the priority are both new. */
    NEW_TENANT(1) {
        @Override
        void prepare(Trial trial) {
            trial.occupy(Address.KEY_OF_LIMITED_TENANT);
            trial.queue(2, Address.KEY_OF_LIMITED_TENANT);
        }

        @Override
        void act(Trial trial) {
            trial.execute(trial.next[0], Address.URGENT_TENANT);
        }
    },
    CANCEL_FOLLOWER(0) {
        @Override
        void prepare(Trial trial) {
            trial.occupy(Address.KEY);
            trial.queueTarget(Address.KEY);
            trial.queue(2, Address.KEY);
        }

        @Override
        void act(Trial trial) {
            trial.target.future.cancel(false);
        }
    },
    /** The caller itself has to hand the key over. */
    CANCEL_HOLDER(0) {
        @Override
        void prepare(Trial trial) {
            trial.occupy();
            trial.queueTarget(Address.KEY);
            trial.queue(2, Address.KEY);
        }

        @Override
        void act(Trial trial) {
            trial.target.future.cancel(false);
        }
    },
    /** The next task of the key was queued before the sorting began, so the hand-over has to sort it. */
    CANCEL_SORTED_HOLDER(0) {
        @Override
        void prepare(Trial trial) {
            trial.occupy();
            trial.queueTarget(Address.KEY);
            trial.queue(2, Address.KEY);
            trial.queue(1, Address.URGENT_TENANT);
        }

        @Override
        void act(Trial trial) {
            trial.target.future.cancel(false);
        }
    },
    SHUTDOWN_NOW_WITH_FOLLOWERS(0) {
        @Override
        void prepare(Trial trial) {
            loadKeys(trial, Address.KEY);
        }

        @Override
        void act(Trial trial) {
            trial.shutdownNow();
            trial.gate.open();
        }
    },
    SHUTDOWN_NOW_WITH_SORTED_FOLLOWERS(0) {
        @Override
        void prepare(Trial trial) {
            loadKeys(trial, Address.KEY_OF_LIMITED_TENANT);
        }

        @Override
        void act(Trial trial) {
            trial.shutdownNow();
            trial.gate.open();
        }
    },
    /** From here on it is the workers that run short again. There are enough followers for the queue's storage to grow. */
    HAND_OVER(0) {
        @Override
        void prepare(Trial trial) {
            trial.occupy(Address.KEY);
            trial.queue(300, Address.KEY);
        }
    },
    /** Some of the followers were queued before the sorting began. */
    HAND_OVER_SORTED(0) {
        @Override
        void prepare(Trial trial) {
            trial.occupy(Address.KEY);
            trial.queue(2, Address.KEY);
            trial.queue(300, Address.KEY_OF_LIMITED_TENANT);
        }
    };

    private final int jobsSubmitted;

    Scenario(int jobsSubmitted) {
        this.jobsSubmitted = jobsSubmitted;
    }

    /** Reads names, or ranges such as "TAKE-RESCHEDULE", with commas between them. */
    static List<Scenario> parse(String names) {
        List<Scenario> scenarios = new ArrayList<>();
        for (String range : names.split(",", -1)) {
            String[] ends = range.split("-", -1);
            scenarios.addAll(EnumSet.range(valueOf(ends[0]), valueOf(ends[ends.length - 1])));
        }
        return scenarios;
    }

    private static void load(Trial trial) {
        trial.occupy();
        trial.queueBacklog();
        if (trial.kind.isScheduler()) {
            trial.scheduleFar(trial.add(new Job()));
            trial.repeat(trial.add(new Job()), true);
        }
    }

    /** Leaves followers behind a task that is running and behind one that is queued. There are too many to sort in place. */
    private static void loadKeys(Trial trial, Address running) {
        trial.occupy(running);
        trial.queue(20, Address.OTHER_KEY);
        trial.queue(20, running);
        trial.queueBacklog();
    }

    void prepare(Trial trial) {}

    void act(Trial trial) {
        trial.gate.open();
    }

    /** Tells whether the workers have done whatever the scenario asks of them beyond running its tasks. */
    boolean isPlayedOut(Trial trial) {
        return true;
    }

    int jobsSubmitted() {
        return jobsSubmitted;
    }

    /** Tells whether the scenario is one call to the pool, which can be made at any depth of the stack. */
    boolean isOneCall() {
        return compareTo(isForLanes() ? HAND_OVER : TAKE) < 0 && this != GROW_QUEUE;
    }

    boolean stopsThePool() {
        return this == SHUTDOWN_NOW
                || this == SHUTDOWN_NOW_WITH_FOLLOWERS
                || this == SHUTDOWN_NOW_WITH_SORTED_FOLLOWERS;
    }

    /** Returns the nearest scenario that the JDK's pools can go through. */
    Scenario withoutLanes() {
        return switch (this) {
            case FIRST_LANE, NEW_KEY, FOLLOW_KEY, START_SORTING, NEW_TENANT -> SUBMIT_WHEN_BUSY;
            case CANCEL_FOLLOWER, CANCEL_HOLDER, CANCEL_SORTED_HOLDER -> CANCEL;
            case SHUTDOWN_NOW_WITH_FOLLOWERS, SHUTDOWN_NOW_WITH_SORTED_FOLLOWERS -> SHUTDOWN_NOW;
            case HAND_OVER, HAND_OVER_SORTED -> TAKE;
            default -> this;
        };
    }

    private boolean isForLanes() {
        return compareTo(FIRST_LANE) >= 0;
    }

    boolean appliesTo(Kind kind) {
        if (isForLanes() || kind == Kind.LANES) {
            return isForLanes() && kind == Kind.LANES;
        }
        return switch (this) {
            case FIRST_SCHEDULE, FIRST_SERIES, SCHEDULE_EARLIER, CANCEL_LAST_TIMER, FIRE_TIMERS, RESCHEDULE ->
                kind.isScheduler();
            case WAIT_FOR_ROOM -> kind == Kind.BLOCKING || kind == Kind.JDK;
            case GROW_QUEUE -> kind != Kind.CACHED && kind != Kind.BLOCKING;
            case CANCEL -> kind != Kind.CACHED;
            case RETIRE_WORKER -> kind != Kind.SINGLE;
            default -> true;
        };
    }
}
