fukumoto:
  type: misc
  title: Short Text Categorization by Smoothing Word Distribution
  author: ["Fukumoto, Fumiyo", "Suzuki, Yoshimi"]
  publisher: University of Yamanashi
lilleberg:
  type: article
  title: Support Vector Machines and Word2vec for Text Classification with Semantic Features
  author: ["Lilleberg, Joseph", "Zhu, Yun", "Zhang, Yanqing"]
  date: 2015
  parent: { type: proceedings, title: IEEE 14th International Conference on Cognitive Informatics and Cognitive Computing }
mikolov:
  type: article
  title: Efficient Estimation of Word Representations in Vector Space
  author: ["Mikolov, T.", "Chen, K.", "Corrado, G.", "Dean, J."]
  date: 2013
  parent: { type: proceedings, title: International Conference on Learning Representations Workshop }
ng:
  type: article
  title: "On Spectral Clustering: Analysis and an Algorithm"
  author: ["Ng, A. Y.", "Jordan, M. I.", "Weiss, Y."]
  date: 2002
  parent: { type: proceedings, title: Advances in Neural Information Processing Systems 14 }
libsvm:
  type: article
  title: "LIBSVM: A Library for Support Vector Machines"
  author: ["Chang, C. C.", "Lin, C. J."]
  date: 2011
  parent: { type: periodical, title: ACM Transactions on Intelligent Systems and Technology, volume: 2 }
sklearn:
  type: article
  title: "Scikit-learn: Machine Learning in Python"
  author: ["Pedregosa, F.", "others"]
  date: 2011
  page-range: 2825-2830
  parent: { type: periodical, title: Journal of Machine Learning Research, volume: 12 }
nadeau:
  type: article
  title: Inference for the Generalization Error
  author: ["Nadeau, C.", "Bengio, Y."]
  date: 2003
  parent: { type: periodical, title: Machine Learning, volume: 52 }
phan:
  type: article
  title: Learning to Classify Short and Sparse Text & Web with Hidden Topics from Large-Scale Data Collections
  author: ["Phan, X. H.", "Nguyen, L. M.", "Horiguchi, S."]
  date: 2008
  parent: { type: proceedings, title: 17th International World Wide Web Conference }
chen:
  type: article
  title: Short Text Classification Improved by Learning Multi-granularity Topics
  author: ["Chen, M.", "Jin, X.", "Shen, D."]
  date: 2011
  parent: { type: proceedings, title: 22nd International Joint Conference on Artificial Intelligence }
geiger:
  type: misc
  title: arXiv archive
  author: "Geiger, R. Stuart"
  serial-number: { doi: 10.5281/zenodo.1463242 }
