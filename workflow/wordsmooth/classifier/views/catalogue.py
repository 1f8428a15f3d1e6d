"""Every view. One that reads votes must stand after those that vote."""

from wordsmooth.classifier.views.bayes import SpellingBayes, TermBayes
from wordsmooth.classifier.views.encoded import EncoderDiscriminant, EncoderKernel
from wordsmooth.classifier.views.pretrained import Pretrained
from wordsmooth.classifier.views.self_trained import Distilled, DistilledVectors, Named, SelfTrained
from wordsmooth.classifier.views.svm import ContrastSvm, LabelSvm, Svm
from wordsmooth.classifier.views.view import View
from wordsmooth.classifier.views.word_vectors import WordVectorDiscriminant

VIEWS: list[type[View]] = [
    Svm,
    ContrastSvm,
    LabelSvm,
    TermBayes,
    SpellingBayes,
    WordVectorDiscriminant,
    Pretrained,
    EncoderKernel,
    EncoderDiscriminant,
    Named,
    SelfTrained,
    Distilled,
    DistilledVectors,
]
