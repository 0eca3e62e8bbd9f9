package io.heddle.spring;

import static io.heddle.spring.Kind.HEDDLE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.Mockito.mockingDetails;
import static org.mockito.Mockito.verify;

import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;
import org.springframework.test.context.TestContextManager;
import org.springframework.test.context.bean.override.mockito.MockitoBean;
import org.springframework.test.context.bean.override.mockito.MockitoSpyBean;

/** An application's own tests, which replace Boot's pools. */
class BeanOverridesTest extends BootFixture {
    @Test
    void mocksStay() throws Exception {
        Mocks test = prepare(new Mocks());

        assertThat(mockingDetails(test.executor).isMock()).isTrue();
        assertThat(context.getBean("applicationTaskExecutor")).isSameAs(test.executor);
        assertThat(mockingDetails(test.scheduler).isMock()).isTrue();
        assertThat(context.getBean("taskScheduler")).isSameAs(test.scheduler);
        assertThat(heddleLog()).singleElement().asString().doesNotContain("runs on Heddle");
    }

    @Test
    void aMockOfHeddlesOwnTypeReplacesTheBean() throws Exception {
        HeddleMock test = prepare(new HeddleMock());

        assertThat(mockingDetails(test.executor).isMock()).isTrue();
        assertThat(context.getBeansOfType(ThreadPoolTaskExecutor.class))
                .containsOnlyKeys("applicationTaskExecutor")
                .containsValue(test.executor);
    }

    @Test
    void aSpyRunsOnHeddle() throws Exception {
        Spy test = prepare(new Spy());

        HEDDLE.ran(Application.async(context));
        verify(test.executor).execute(any());
    }

    private <T extends Case> T prepare(T test) throws Exception {
        new TestContextManager(test.getClass()).prepareTestInstance(test);
        context = test.application;
        return test;
    }

    @SpringBootTest(
            classes = Application.class,
            properties = "heddle.enabled=true",
            webEnvironment = SpringBootTest.WebEnvironment.NONE)
    abstract static class Case {
        @Autowired
        ConfigurableApplicationContext application;
    }

    static class Mocks extends Case {
        @MockitoBean
        ThreadPoolTaskExecutor executor;

        @MockitoBean(name = "taskScheduler")
        ThreadPoolTaskScheduler scheduler;
    }

    static class HeddleMock extends Case {
        @MockitoBean
        HeddleTaskExecutor executor;
    }

    static class Spy extends Case {
        @MockitoSpyBean
        ThreadPoolTaskExecutor executor;
    }
}
