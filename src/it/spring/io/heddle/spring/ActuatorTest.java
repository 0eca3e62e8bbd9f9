package io.heddle.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.InstanceOfAssertFactories.LIST;
import static org.assertj.core.api.InstanceOfAssertFactories.MAP;

import io.heddle.HeddleExecutors;
import io.heddle.HeddlePool;
import io.heddle.PoolStats;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import org.junit.jupiter.api.Test;
import org.springframework.boot.json.JsonParserFactory;

class ActuatorTest extends BootFixture {
    private static final String MAIL =
            "heddle.pools.mail.threads=1 heddle.pools.mail.queue-capacity=1 management.endpoints.web.exposure.include=* ";

    private Map<String, Object> json(String path) throws Exception {
        return JsonParserFactory.getJsonParser()
                .parseMap(fetch("/actuator/" + path).get());
    }

    @Test
    void showsStatisticsAndFindingsAndStaysUp() throws Exception {
        serve(MAIL + "heddle.enabled=true management.endpoint.health.show-details=always");
        ExecutorService notABean = HeddleExecutors.newCachedThreadPool();
        var gate = new Gate();
        pool("mail").execute(gate);
        gate.nextArrival();
        pool("mail").execute(gate);
        assertThatThrownBy(() -> pool("mail").execute(gate)).isInstanceOf(RejectedExecutionException.class);

        Map<String, Object> mail = json("heddle/mail");
        Map<String, Object> all = json("heddle");
        Map<String, Object> health = json("health");

        gate.open();
        notABean.shutdown();
        assertThat(mail)
                .containsEntry("queueSize", 1)
                .containsEntry("rejected", 1)
                .containsKey("oldestWaitMillis");
        assertThat(mail.get("findings")).asInstanceOf(LIST).extracting("kind").containsExactly("REJECTING");
        assertThat(all.get("pools"))
                .asInstanceOf(LIST)
                .extracting("name")
                .contains(
                        "mail",
                        "taskScheduler",
                        ((HeddlePool) notABean).stats().name().orElseThrow());
        assertThat(health)
                .containsEntry("status", "UP")
                .extracting("components.heddle.details.findings.mail")
                .asString()
                .contains("REJECTING");
        assertThat(fetch("/actuator/heddle/nothing").get()).isEmpty();
    }

    @Test
    void resizingIsOffByDefaultAndHealthCanBe() throws Exception {
        serve(MAIL + "management.endpoint.health.show-details=always management.health.heddle.enabled=false");

        assertThat(post("/actuator/heddle/mail", "{\"max\": 5}").statusCode()).isEqualTo(405);
        assertThat(pool("mail").getMaximumPoolSize()).isEqualTo(1);
        assertThat(json("health").get("components")).asInstanceOf(MAP).doesNotContainKey("heddle");
    }

    @Test
    void withAccessItResizesAndRefusesBadSizes() throws Exception {
        serve(MAIL + "management.endpoint.heddle.access=unrestricted");

        assertThat(post("/actuator/heddle/mail", "{\"max\": 5}").statusCode()).isEqualTo(200);
        assertThat(pool("mail").stats()).returns(5, PoolStats::coreThreads).returns(5, PoolStats::maxThreads);
        assertThat(post("/actuator/heddle/mail", "{\"core\": 2, \"max\": 8, \"queueCapacity\": 9}")
                        .statusCode())
                .isEqualTo(200);

        for (String bad :
                List.of("{\"core\": 9, \"max\": 3}", "{\"max\": 0}", "{\"maks\": 3}", "{\"queueCapacity\": -1}")) {
            assertThat(post("/actuator/heddle/mail", bad).statusCode()).as(bad).isEqualTo(400);
        }
        assertThat(pool("mail").stats())
                .returns(2, PoolStats::coreThreads)
                .returns(8, PoolStats::maxThreads)
                .returns(9, PoolStats::queueCapacity);
    }
}
