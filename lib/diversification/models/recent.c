#include "diversification/models/recent.h"

#include "core/options.h"

#include <math.h>

const char *const recent_names[RECENT_SETTINGS + 1] = {"none", "auto", NULL};

const distortion_prior distortion_priors[DISTORTION_KINDS] = {
    [DISTORTION_NONE] = {.weight = 0.4},
    [DISTORTION_GAP] = {.weight = 0.1, .least_age = 0.002, .most_age = 0.3},
    [DISTORTION_THINNED] = {0.4, 0.01, 0.3, 0, 0.6},
    [DISTORTION_EXCESS] = {0.05, 0.001, 0.03, 0.02, 0.4},
    [DISTORTION_COUNTED] = {.weight = 0.05},
};

phylonn_status recent_choose(phylonn_context *ctx, const char *name, recent_setting otherwise,
                             recent_setting *setting)
{
    int chosen;
    RETURN_IF_FAILED(options_choose(ctx, "recent", name, recent_names, &chosen));
    *setting = name ? (recent_setting)chosen : otherwise;
    return PHYLONN_OK;
}

double distortion_probability(distortion_kind kind, bool lacks_species)
{
    const double weight = distortion_priors[kind].weight;
    if (lacks_species) return weight;
    if (kind == DISTORTION_COUNTED) return 0;
    return weight / (1 - distortion_priors[DISTORTION_COUNTED].weight);
}

static double log_uniform(double least, double most, double quantile)
{
    return least > 0 ? least * pow(most / least, quantile) : 0;
}

distortion distortion_at(distortion_kind kind, double age_quantile, double strength_quantile)
{
    const distortion_prior *prior = &distortion_priors[kind];
    const double least = prior->least_strength, most = prior->most_strength;
    return (distortion){.kind = kind,
                        .age = log_uniform(prior->least_age, prior->most_age, age_quantile),
                        .strength = kind == DISTORTION_EXCESS
                                        ? log_uniform(least, most, strength_quantile)
                                        : least + strength_quantile * (most - least)};
}

/* The shares of the thinnings that give way to each rare distortion. */
#define LONG_GAP_SHARE 0.1
#define DELAY_SHARE 0.2

distortion distortion_draw(random_stream *random, double sampling, rare_distortions rare)
{
    double left = random_uniform(random);
    distortion_kind kind = DISTORTION_COUNTED;
    for (; kind > DISTORTION_NONE; kind--) {
        left -= distortion_probability(kind, sampling < 1);
        if (left < 0) break;
    }
    if (kind == DISTORTION_COUNTED) return (distortion){.kind = kind, .strength = sampling};
    const double age_quantile = random_uniform(random);
    distortion drawn = distortion_at(kind, age_quantile, random_uniform(random));
    if (kind != DISTORTION_THINNED) return drawn;
    const double place = -left / distortion_probability(kind, sampling < 1); /* uniform on 0 to 1 */
    const double usual_gap = distortion_priors[DISTORTION_GAP].most_age;
    if (rare.has_long_gaps && place < LONG_GAP_SHARE)
        return (distortion){.kind = DISTORTION_GAP,
                            .age = log_uniform(usual_gap, 2 * usual_gap, age_quantile)};
    drawn.is_delay = rare.has_delays && place > 1 - DELAY_SHARE;
    return drawn;
}
