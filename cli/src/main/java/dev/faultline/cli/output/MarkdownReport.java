package dev.faultline.cli.output;

import dev.faultline.schemas.incident.Evidence;
import dev.faultline.schemas.incident.Incident;
import dev.faultline.schemas.incident.Step;
import dev.faultline.schemas.incident.Trigger;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** An incident for a ticket or a post-mortem. */
final class MarkdownReport {
    private MarkdownReport() {}

    static String of(Incident incident) {
        StringBuilder page = new StringBuilder(
                "## " + Markdown.text(incident.title()) + "\n\n" + Markdown.text(incident.summary()) + "\n\n");
        BiConsumer<String, String> fact = (name, value) -> page.append("- **")
                .append(name)
                .append(":** ")
                .append(Markdown.text(value))
                .append('\n');
        fact.accept(
                "Cause",
                incident.cause() + " (" + (incident.severity() + ", " + incident.status()).toLowerCase(Locale.ROOT)
                        + ")");
        fact.accept("Where", Phrases.where(incident));
        Optional.ofNullable(incident.details().get("peers")).ifPresent(peers -> fact.accept("Peers", peers));
        fact.accept("Since", Phrases.since(incident));
        Phrases.ending(incident).ifPresent(ending -> fact.accept("Ended", ending));
        Trigger trigger = incident.trigger();
        if (trigger != null) {
            fact.accept(
                    "Likely trigger",
                    trigger.title() + ": " + trigger.evidence().text() + " (" + Phrases.origin(trigger.evidence())
                            + ")");
        }
        section(
                page,
                "Evidence",
                incident.evidence(),
                evidence ->
                        "- " + Markdown.text(Phrases.origin(evidence)) + "\n" + Markdown.block(evidence.text(), "  "));
        section(
                page,
                "Symptoms",
                incident.symptoms(),
                symptom -> "- " + Markdown.text(Phrases.symptom(symptom)) + "\n");
        boolean dated = !incident.evidence().stream().allMatch(Evidence::undated);
        section(
                page,
                "Timeline",
                dated ? incident.timeline() : List.of(),
                moment -> "- " + Phrases.time(moment.time()) + ": " + Markdown.text(moment.text()) + "\n");
        section(page, "Confirm", Phrases.steps(incident, Step.Purpose.CONFIRM), MarkdownReport::step);
        section(page, "Fix", Phrases.steps(incident, Step.Purpose.FIX), MarkdownReport::step);
        return page.toString();
    }

    private static String step(Step step) {
        return "1. " + (step.destructive() ? "**Destructive.** " : "") + Markdown.text(step.text()) + "\n"
                + (step.command() == null ? "" : Markdown.block(step.command(), "   "));
    }

    private static <T> void section(StringBuilder page, String title, List<T> items, Function<T, String> format) {
        if (!items.isEmpty()) {
            page.append("\n### ").append(title).append("\n\n");
            items.forEach(item -> page.append(format.apply(item)));
        }
    }
}
