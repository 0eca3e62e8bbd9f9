package io.heddle.spring;

import static io.heddle.spring.Application.async;
import static io.heddle.spring.Application.scheduled;
import static io.heddle.spring.Kind.HEDDLE;
import static io.heddle.spring.Kind.SPRING;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.Future;
import java.util.concurrent.ThreadPoolExecutor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.boot.SpringBootVersion;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.task.ThreadPoolTaskExecutorBuilder;
import org.springframework.boot.task.ThreadPoolTaskExecutorCustomizer;
import org.springframework.boot.task.ThreadPoolTaskSchedulerBuilder;
import org.springframework.boot.task.ThreadPoolTaskSchedulerCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.ClassPathScanningCandidateComponentProvider;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;

class AutoConfigurationTest extends BootFixture {
    private static final String BOTH = "applicationTaskExecutor runs on Heddle; taskScheduler runs on Heddle";
    private static final String OWN = "is left alone, as the application declares its own";

    @Test
    void thePropertyMovesAsyncMvcAndScheduledWorkButNotTomcat() throws Exception {
        serve("heddle.enabled=true");

        assertThat(SpringBootVersion.getVersion()).isEqualTo(System.getProperty("expected.release"));
        assertThat(HEDDLE.ran(async(context)).threadName()).startsWith("task-");
        assertThat(HEDDLE.ran(scheduled(context)).threadName()).startsWith("scheduling-");
        assertThat(fetch("/async").get()).startsWith("Heddle task-");
        assertThat(fetch("/plain").get()).startsWith("other http-");
        assertThat(heddleLog()).containsExactly(BOTH);
    }

    @Test
    void nothingChangesWithoutTheProperty() throws Exception {
        serve("unrelated=true");

        SPRING.ran(async(context));
        SPRING.ran(scheduled(context));
        assertThat(fetch("/async").get()).startsWith("other task-");
        assertThat(fetch("/plain").get()).startsWith("other http-");
        assertThat(context.getBeanDefinitionNames()).noneMatch(name -> name.matches("heddle.*|.*Heddle.*"));
        assertThat(heddleLog()).isEmpty();
    }

    @Test
    void nothingChangesWhenThePropertyIsFalse() throws Exception {
        start("heddle.enabled=false");

        SPRING.ran(async(context));
        assertThat(heddleLog()).isEmpty();
    }

    @Test
    void bootsPropertiesCustomizersAndDecoratorApply() throws Exception {
        Tenant.CURRENT.set("acme");
        start(
                "heddle.enabled=true spring.task.execution.thread-name-prefix=mail-"
                        + " spring.task.execution.pool.core-size=3 spring.task.execution.pool.max-size=5"
                        + " spring.task.execution.pool.queue-capacity=11 spring.task.execution.pool.keep-alive=13s"
                        + " spring.task.scheduling.thread-name-prefix=tick- spring.task.scheduling.pool.size=2",
                Tenant.class,
                Customizers.class);

        Sighting mail = HEDDLE.ran(async(context));
        Sighting tick = HEDDLE.ran(scheduled(context));
        assertThat(mail.threadName()).startsWith("mail-");
        assertThat(tick.threadName()).startsWith("tick-");
        assertThat(mail.tenant()).isEqualTo("acme");
        assertThat(tick.tenant()).isEqualTo("acme");
        var executor = context.getBean(HeddleTaskExecutor.class).getThreadPoolExecutor();
        assertThat(executor.getCorePoolSize()).isEqualTo(3);
        assertThat(executor.getMaximumPoolSize()).isEqualTo(5);
        assertThat(executor.getQueue().remainingCapacity()).isEqualTo(11);
        assertThat(executor.getKeepAliveTime(SECONDS)).isEqualTo(13);
        assertThat(executor.allowsCoreThreadTimeOut()).isTrue();
        assertThat(executor.getRejectedExecutionHandler()).isInstanceOf(ThreadPoolExecutor.CallerRunsPolicy.class);
        var scheduler = context.getBean(HeddleTaskScheduler.class).getScheduledThreadPoolExecutor();
        assertThat(scheduler.getCorePoolSize()).isEqualTo(2);
        assertThat(scheduler.getRemoveOnCancelPolicy()).isTrue();
    }

    @Test
    void thePoolsPauseResumeAndShutDownGracefullyWithTheApplication() throws Exception {
        start("heddle.enabled=true spring.task.execution.pool.core-size=1"
                + " spring.task.execution.shutdown.await-termination=true"
                + " spring.task.execution.shutdown.await-termination-period=20s");
        var executor = context.getBean(HeddleTaskExecutor.class);
        var timers = context.getBean(HeddleTaskScheduler.class).getScheduledThreadPoolExecutor();
        Thread worker = async(context).thread();
        var gate = new Gate();

        context.stop();
        executor.execute(gate);
        Waits.untilWaitingIn("beforeExecute", worker);
        context.start();
        HEDDLE.ran(gate.nextArrival());

        Future<Sighting> waiting = context.getBean(Application.Mailer.class).send();
        var closer = new Thread(context::close);
        closer.start();
        Waits.untilWaitingIn("awaitTermination", closer);
        gate.open();
        closer.join();
        HEDDLE.ran(waiting.get());
        assertThat(executor.getThreadPoolExecutor().isTerminated()).isTrue();
        assertThat(timers.awaitTermination(10, SECONDS)).isTrue();
    }

    @Test
    void theApplicationsOwnExecutorIsLeftAlone() throws Exception {
        start("heddle.enabled=true", OwnExecutor.class);

        assertThat(SPRING.ran(async(context)).threadName()).startsWith("own-");
        HEDDLE.ran(scheduled(context));
        assertThat(heddleLog()).containsExactly("applicationTaskExecutor " + OWN + "; taskScheduler runs on Heddle");
    }

    @Test
    void theApplicationsOwnBeansAreLeftAloneUnderBootsNames() throws Exception {
        start("heddle.enabled=true", OwnUnderBootsNames.class);

        SPRING.ran(context.getBean(ThreadPoolTaskExecutor.class)
                .submit(Sighting::here)
                .get());
        SPRING.ran(scheduled(context));
        assertThat(heddleLog()).containsExactly("applicationTaskExecutor " + OWN + "; taskScheduler " + OWN);
    }

    @Test
    void forceModeMovesBootsExecutorBesideTheApplicationsOwn() throws Exception {
        start("heddle.enabled=true spring.task.execution.mode=force", OwnExecutor.class);

        assertThat(HEDDLE.ran(async(context)).threadName()).startsWith("task-");
        SPRING.ran(context.getBean("taskExecutor", ThreadPoolTaskExecutor.class)
                .submit(Sighting::here)
                .get());
        assertThat(heddleLog()).containsExactly(BOTH);
    }

    @Test
    @EnabledForJreRange(min = JRE.JAVA_21)
    void virtualThreadsAreLeftAlone() throws Exception {
        serve("heddle.enabled=true heddle.tomcat.enabled=true spring.threads.virtual.enabled=true");

        assertThat(SPRING.ran(async(context)).thread().toString()).startsWith("VirtualThread");
        assertThat(SPRING.ran(scheduled(context)).thread().toString()).startsWith("VirtualThread");
        assertThat(fetch("/plain").get()).startsWith("other tomcat-handler-");
        assertThat(heddleLog()).hasSize(2).allMatch(line -> line.matches(".* is left alone, as .*virtual threads.*"));
    }

    @Test
    @EnabledForJreRange(max = JRE.JAVA_20)
    void askingForVirtualThreadsChangesNothingWhereThereAreNone() throws Exception {
        start("heddle.enabled=true spring.threads.virtual.enabled=true");

        HEDDLE.ran(async(context));
        assertThat(heddleLog()).containsExactly(BOTH);
    }

    @Test
    void lazyInitializationKeepsBothPools() throws Exception {
        start("heddle.enabled=true spring.main.lazy-initialization=true");

        HEDDLE.ran(async(context));
        HEDDLE.ran(scheduled(context));
    }

    @Test
    void withoutSchedulingThereIsNoSchedulerAndTheExecutorStaysLazy() throws Exception {
        run(new SpringApplicationBuilder(Bare.class), "heddle.enabled=true spring.main.web-application-type=none");

        assertThat(context.containsBean("taskScheduler")).isFalse();
        assertThat(context.getBeanFactory()
                        .getBeanDefinition("applicationTaskExecutor")
                        .isLazyInit())
                .isTrue();
        HEDDLE.ran(context.getBean("bootstrapExecutor", ThreadPoolTaskExecutor.class)
                .submit(Sighting::here)
                .get());
        assertThat(heddleLog())
                .containsExactly(
                        "applicationTaskExecutor runs on Heddle; taskScheduler is absent, as scheduling is off");
    }

    @Test
    void ofSeveralBuildersThePoolsTakeThoseThatBootWould() throws Exception {
        start("heddle.enabled=true", SeveralBuilders.class);

        assertThat(HEDDLE.ran(async(context)).threadName()).startsWith("named-");
        assertThat(HEDDLE.ran(scheduled(context)).threadName()).startsWith("named-");
    }

    @Test
    void aScanOfHeddlesPackageTurnsNothingOn() {
        var scanner = new ClassPathScanningCandidateComponentProvider(true);

        assertThat(scanner.findCandidateComponents("io.heddle.spring"))
                .extracting(BeanDefinition::getBeanClassName)
                .contains(Application.class.getName())
                .noneMatch(name -> name.startsWith("io.heddle.spring.Heddle"));
    }

    @EnableAutoConfiguration
    static class Bare {}

    static class SeveralBuilders {
        @Bean
        ThreadPoolTaskExecutorBuilder otherExecutors() {
            return new ThreadPoolTaskExecutorBuilder().threadNamePrefix("other-");
        }

        @Bean
        ThreadPoolTaskExecutorBuilder threadPoolTaskExecutorBuilder() {
            return new ThreadPoolTaskExecutorBuilder().threadNamePrefix("named-");
        }

        @Bean
        ThreadPoolTaskSchedulerBuilder otherSchedulers() {
            return new ThreadPoolTaskSchedulerBuilder().threadNamePrefix("other-");
        }

        @Bean
        ThreadPoolTaskSchedulerBuilder threadPoolTaskSchedulerBuilder() {
            return new ThreadPoolTaskSchedulerBuilder().threadNamePrefix("named-");
        }
    }

    static class Customizers {
        @Bean
        ThreadPoolTaskExecutorCustomizer callerRuns() {
            return executor -> executor.setRejectedExecutionHandler(new ThreadPoolExecutor.CallerRunsPolicy());
        }

        @Bean
        ThreadPoolTaskSchedulerCustomizer removeOnCancel() {
            return scheduler -> scheduler.setRemoveOnCancelPolicy(true);
        }
    }

    static class OwnExecutor {
        @Bean
        ThreadPoolTaskExecutor taskExecutor(ThreadPoolTaskExecutorBuilder builder) {
            return builder.threadNamePrefix("own-").build();
        }
    }

    static class OwnUnderBootsNames {
        @Bean
        ThreadPoolTaskExecutor applicationTaskExecutor() {
            return new ThreadPoolTaskExecutor();
        }

        @Bean
        ThreadPoolTaskScheduler taskScheduler() {
            return new ThreadPoolTaskScheduler();
        }
    }
}
