/* What the bundled classifier says of one clade. It weighs each model under each kind of distortion
 * of the recent splits, and also a free history, which stands for all that the models miss. */
#ifndef PHYLONN_DIVERSIFICATION_CHECKS_CLASSES_H
#define PHYLONN_DIVERSIFICATION_CHECKS_CLASSES_H

#include "diversification/methods/method.h"

/* The most classes that the bundled classifier may have. */
enum { MOST_CLASSES = 8 };

/* The probabilities of the classes. Each is NaN if it is unknown, or if its class is left out. */
typedef struct class_probabilities {
    double among_all[MOST_CLASSES];      /* Only the free history is left out. */
    double among_distinct[MOST_CLASSES]; /* Models that mimic missing splits are left out too. */
    double distorted;                    /* That of any distortion, under those distinct models. */
} class_probabilities;

#define SURELY_DISTORTED 0.9 /* Above this probability, a distortion is taken as found. */

typedef struct classification {
    bool has_logits;  /* The clade's size and sampling are within the classifier's range. */
    bool is_accepted; /* The clade is also like the trees that it was trained on. */
    float logits[MOST_CLASSES][DISTORTION_KINDS];
    class_probabilities probabilities; /* They are unknown unless the clade is accepted. */
} classification;

/* Reads the guess of a classifier of `mixed`. The guess is NULL if there is none. */
void classification_read(const phylonn_model *mixed, const network_guess *guess,
                         recent_setting recent, classification *out);

/* Returns the log of a class's weight: that of all its kinds, or of the undistorted kind alone. */
double class_log_weight(const classification *found, int place, recent_setting recent);

/* How strongly the timing of the splits speaks against one class. */
typedef struct timing_score {
    double value;      /* The log of its rivals' weight over its own. */
    const char *cause; /* A clause that describes the strongest rival. */
} timing_score;

/* Scores the class at `place`. Under RECENT_NONE, its own distortions are among its rivals. */
timing_score score_timing(const phylonn_model *mixed, const classification *found, int place,
                          recent_setting recent);

#endif
