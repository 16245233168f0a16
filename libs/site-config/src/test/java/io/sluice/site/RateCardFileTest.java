package io.sluice.site;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Currency;
import java.util.List;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RateCardFileTest {
    private static final String CARD = """
        currency: eur
        price-per-unit: 0.030
        vat-percent: 8.1 %
        prices:
          - {class: External, price-per-unit: 0.05}
        rates:
          - {partition: interactive, free: yes}
          - {cluster: iris, partition: '27', qos: 'no', cpu: 0.57, mem-gib: 1/1.75, gpu: 50, gpu-types: {a100: 80, '1080': 1/3}}
          - {cpu: 1}
        storage:
          - {filesystem: tank/work, owners: project, tib-month: 400}
        """;

    @Test
    void whatIsWrittenReadsBackTheSame() {
        RateCard card = RateCardFile.read(CARD);

        assertThat(card.rates().get(1).rates().memGib()).isEqualTo(BigFraction.of(4, 7));
        assertThat(card.vatPercent()).isEqualTo("8.1");
        assertThat(RateCardFile.read(RateCardFile.write(card))).isEqualTo(card);
    }

    @Test
    void theExampleReads() throws IOException {
        assertThat(RateCardFile.read(
                                Files.readString(Path.of(System.getProperty("sluice.root"), "examples/rate-card.yaml")))
                        .rates())
                .hasSize(6);
    }

    @Test
    void aKeyThatIsLeftOutStaysAsItWas() {
        RateCard before = RateCardFile.read(CARD);
        RateCard card =
                RateCardFile.read(new ByteArrayInputStream("price-per-unit: 0.04\nprices: []".getBytes(UTF_8)), before);

        assertThat(card)
                .isEqualTo(new RateCard(
                        new Site.Price(new BigDecimal("0.04"), Currency.getInstance("EUR")),
                        List.of(),
                        before.vatPercent(),
                        before.rates(),
                        before.storage()));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        ''                                                 | it sets nothing
        price-per-unit: 0.03                               | needs 'currency'
        {currency: EUR, price-per-unit: '0,03'}            | must be a number such as 0.03
        vat-percent: 170                                   | must be a percentage
        rates: [{cpu: 1}, {partition: gpu, cpu: 2}]        | would never count
        rates: [{partition: gpu, gpu: 50}]                 | needs 'cpu'
        rates: [{free: true, cpu: 1}]                      | unknown key 'cpu'
        rates: [{cpu: 1, gpu-types: {a100: 60}}]           | needs 'gpu'
        rates: [{cpu: 1/0}]                                | must be a number or a fraction
        prices: [{class: external, price-per-unit: 1}]     | needs 'price-per-unit' and 'currency'
        storage: [{filesystem: work, tib-month: 1}]        | needs 'owners'
        """)
    void aWrongCardIsRefusedWithTheCause(String card, String cause) {
        assertThatThrownBy(() -> RateCardFile.read(card))
                .isInstanceOf(SiteException.class)
                .hasMessageStartingWith("the card:1: ")
                .hasMessageContaining(cause);
    }
}
